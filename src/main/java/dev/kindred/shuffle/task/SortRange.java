package dev.kindred.shuffle.task;

import dev.kindred.bytes.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The keys from {@code low}, inclusive, to {@code high}, exclusive. A null end is open. */
public record SortRange(@Nullable Slice low, @Nullable Slice high) {
  private static final int SAMPLE_SIZE = 1024;

  /** Work that puts out its keys in order, and may not fit in memory all at once. */
  public interface Job {
    /** Hands over every key. */
    void forEachKey(Consumer<Slice> action);

    /** Does one range's work, or returns false if that takes more heap than {@code bytes}. */
    boolean runWithin(SortRange range, long bytes);
  }

  /** Runs a job on one range after another, in order, and halves each range that does not fit. */
  public static void runInPasses(Job job, long heapBytes) {
    if (!job.runWithin(new SortRange(null, null), heapBytes)) {
      new SortRange(null, null).runHalves(job, sample(job), heapBytes);
    }
  }

  public boolean isAll() {
    return low == null && high == null;
  }

  public boolean contains(Slice key) {
    return (low == null || key.compare(low) >= 0) && (high == null || key.compare(high) < 0);
  }

  /** {@code cuts} are sorted keys inside this range, which did not fit. */
  private void runHalves(Job job, List<Slice> cuts, long heapBytes) {
    if (cuts.isEmpty()) {
      job.runWithin(this, Long.MAX_VALUE);
      return;
    }
    int middle = cuts.size() / 2;
    var lower = new SortRange(low, cuts.get(middle));
    if (!job.runWithin(lower, heapBytes)) {
      lower.runHalves(job, cuts.subList(0, middle), heapBytes);
    }
    var upper = new SortRange(cuts.get(middle), high);
    if (!job.runWithin(upper, heapBytes)) {
      upper.runHalves(job, cuts.subList(middle + 1, cuts.size()), heapBytes);
    }
  }

  /** Returns different keys, sorted, from a uniform sample. */
  private static List<Slice> sample(Job job) {
    List<Slice> sample = new ArrayList<>();
    var random = new SplittableRandom(1);
    long[] seen = {0};
    job.forEachKey(
        key -> {
          long place = random.nextLong(++seen[0]);
          if (sample.size() < SAMPLE_SIZE) {
            sample.add(Slice.of(key.copy()));
          } else if (place < SAMPLE_SIZE) {
            sample.set((int) place, Slice.of(key.copy()));
          }
        });
    var different = new TreeSet<Slice>(Slice::compare);
    different.addAll(sample);
    return List.copyOf(different);
  }
}
