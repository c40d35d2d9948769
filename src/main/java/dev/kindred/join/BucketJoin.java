package dev.kindred.join;

import dev.kindred.model.Link;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.SharedVisit;
import dev.kindred.shuffle.Blocks;
import dev.kindred.types.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.crunch.MapFn;
import org.apache.crunch.PCollection;
import org.apache.crunch.Pair;
import org.apache.crunch.types.avro.Avros;

/** The sort-merge bucket join. Both sides are the same bucket, so a merge is one scan of it. */
final class BucketJoin {
  private BucketJoin() {}

  /** Stores the visits as files that are sorted by IP, and that one mapper each reads whole. */
  static PCollection<SharedVisit> toBuckets(PCollection<SharedVisit> visits, int buckets) {
    return visits
        .by("key visits by IP", new IpFn(), Avros.strings())
        .groupByKey(Blocks.groupingBy("ip", buckets).requireSortedKeys().build())
        .ungroup()
        .parallelDo("write sorted buckets", new VisitFn(), Types.unsplit(SharedVisit.class))
        .cache();
  }

  static PCollection<Link> merge(PCollection<SharedVisit> buckets, MatchOptions options) {
    return buckets.parallelDo("merge-join bucket", new MergeFn(new Linker(options)), Types.links());
  }

  private static final class IpFn extends MapFn<SharedVisit, String> {
    private static final long serialVersionUID = 1;

    @Override
    public String map(SharedVisit visit) {
      return visit.getIp();
    }
  }

  private static final class VisitFn extends MapFn<Pair<String, SharedVisit>, SharedVisit> {
    private static final long serialVersionUID = 1;

    @Override
    public SharedVisit map(Pair<String, SharedVisit> keyed) {
      return keyed.second();
    }
  }

  private static final class MergeFn extends DoFn<SharedVisit, Link> {
    private static final long serialVersionUID = 1;
    private final Linker linker;
    private transient List<SharedVisit> sameIp;

    MergeFn(Linker linker) {
      this.linker = linker;
    }

    @Override
    public void initialize() {
      sameIp = new ArrayList<>();
    }

    @Override
    public void process(SharedVisit visit, Emitter<Link> out) {
      if (!sameIp.isEmpty() && !sameIp.get(0).getIp().equals(visit.getIp())) {
        endIp();
      }
      for (SharedVisit earlier : sameIp) {
        linker.link(visit, earlier, out);
        linker.link(earlier, visit, out);
      }
      sameIp.add(SharedVisit.newBuilder(visit).build()); // The reader reuses its record.
    }

    @Override
    public void cleanup(Emitter<Link> out) {
      endIp();
    }

    private void endIp() {
      if (!sameIp.isEmpty() && sameIp.size() != sameIp.get(0).getIpUsers()) {
        throw new IllegalStateException("The visits of an IP do not lie together in one bucket.");
      }
      sameIp.clear();
    }
  }
}
