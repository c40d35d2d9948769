package dev.kindred.visit;

import dev.kindred.block.BlockWriter;
import dev.kindred.block.Dealer;
import dev.kindred.block.Lane;
import dev.kindred.block.Partitioning;
import dev.kindred.block.Task;
import dev.kindred.kernel.Bytes;
import dev.kindred.kernel.Chains;
import dev.kindred.kernel.IpLists;
import dev.kindred.kernel.Slice;
import dev.kindred.kernel.VisitEntry;
import java.util.function.IntConsumer;

/** Encodes each list twice: as {@code UserEvidence} records, and as {@code IpEvidence} records. */
record ListEvidence(int shards) implements ListSink {
  @Override
  public IntConsumer open(Task task, IpLists lists) {
    return new Encoder(task, lists, shards);
  }

  private static final class Encoder implements IntConsumer {
    private final IpLists lists;
    private final Dealer byUser;
    private final Dealer byIp;
    private final VisitEntry entry = new VisitEntry();
    private final Bytes ids = new Bytes();
    private final Slice view = new Slice();

    Encoder(Task task, IpLists lists, int shards) {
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
      out.putString(entry.ip);
      out.putNumber(ipUsers);
      entry.writeStoredPeriod(out);
      out.endFrame(frame);
      byUser.end(part);
    }

    private void writeByIp(int ipUsers, int count) {
      int part = Partitioning.partOf(entry.ip, byIp.parts());
      Bytes out = byIp.begin();
      int frame = out.beginFrame();
      out.putString(entry.ip);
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
