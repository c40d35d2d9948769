package dev.kindred.visit;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Chains;
import dev.kindred.bytes.Slice;
import dev.kindred.shuffle.BlockWriter;
import dev.kindred.shuffle.Lane;
import dev.kindred.shuffle.PartitionedWriter;
import dev.kindred.shuffle.Partitioning;
import dev.kindred.shuffle.Task;
import java.util.function.IntConsumer;

/** Encodes each list twice: as {@code UserEvidence} records, and as {@code IpEvidence} records. */
record ListEvidence(int shards) implements ListSink {
  @Override
  public IntConsumer open(Task task, KeyLists lists) {
    return new Encoder(task, lists, shards);
  }

  private static final class Encoder implements IntConsumer {
    private final KeyLists lists;
    private final PartitionedWriter byUser;
    private final PartitionedWriter byIp;
    private final VisitEntry entry = new VisitEntry();
    private final Bytes ids = new Bytes();
    private final Slice view = new Slice();

    Encoder(Task task, KeyLists lists, int shards) {
      this.lists = lists;
      byUser = task.dealer(Lane.USER_EVIDENCE, shards);
      byIp = task.dealer(Lane.IP_EVIDENCE, shards);
    }

    @Override
    public void accept(int ip) {
      int count = 0;
      for (int visit = lists.first(ip); visit != Chains.END; ) {
        visit = lists.read(visit, entry);
        writeByUser(lists.usersOf(ip));
        ids.putString(entry.user);
        count++;
        if (visit == Chains.END || ids.size() >= BlockWriter.FULL_BLOCK) {
          writeByIp(lists.usersOf(ip), count);
          count = 0;
        }
      }
    }

    private void writeByUser(int ipUsers) {
      int part = Partitioning.partOf(entry.user, byUser.parts());
      Bytes out = byUser.begin();
      int frame = out.beginFrame();
      out.putString(entry.user);
      out.putString(entry.key);
      out.putNumber(ipUsers);
      entry.writeStoredPeriod(out);
      out.endFrame(frame);
      byUser.end(part);
    }

    private void writeByIp(int ipUsers, int count) {
      int part = Partitioning.partOf(entry.key, byIp.parts());
      Bytes out = byIp.begin();
      int frame = out.beginFrame();
      out.putString(entry.key);
      out.putNumber(ipUsers);
      out.putNumber(count);
      out.put(ids.view(0, view));
      out.putNumber(0);
      out.endFrame(frame);
      byIp.end(part);
      ids.clear();
    }
  }
}
