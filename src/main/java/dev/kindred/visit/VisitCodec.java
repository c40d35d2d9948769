package dev.kindred.visit;

import dev.kindred.address.Keys;
import dev.kindred.bytes.Cursor;
import dev.kindred.entry.Layout;
import dev.kindred.entry.VisitEntry;
import dev.kindred.login.LoginPacker;
import dev.kindred.model.Visit;
import dev.kindred.shuffle.task.PartitionedWriter;
import dev.kindred.shuffle.task.Partitioning;
import dev.kindred.shuffle.task.Task;
import dev.kindred.types.Types;
import java.util.function.Consumer;
import org.apache.crunch.types.PType;

/** Visits, packed as {@link VisitEntry}s for a shuffle by user or by key. */
record VisitCodec(Layout layout) implements VisitOutput {
  private static final long KEY_SEED = 0x452821e638d01377L;

  @Override
  public String name() {
    return "visits";
  }

  @Override
  public PType<Visit> type() {
    return Types.visits();
  }

  @Override
  public Consumer<VisitEntry> open(Task task) {
    boolean byUser = task.next() == Partitioning.BY_USER;
    PartitionedWriter out = task.writer(this, task.partitions());
    return visit -> {
      int part = out.partOf(byUser ? LoginPacker.hashOf(visit.user) : visit.key.hash(KEY_SEED));
      visit.write(out.begin(), layout);
      out.end(part);
    };
  }

  @Override
  public void decode(Cursor entries, Consumer<Visit> out) {
    var entry = new VisitEntry();
    while (entries.hasMore()) {
      entry.read(entries, layout);
      String key = Keys.text(entry.key);
      out.accept(
          new Visit(
              key, entry.user.toString(), entry.logins, entry.firstOrNull(), entry.lastOrNull()));
    }
  }
}
