package dev.kindred.list;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Chains;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.VisitEntry;
import dev.kindred.shuffle.task.BlockWriter;
import dev.kindred.shuffle.task.HiveHash;
import dev.kindred.shuffle.task.PartitionedWriter;
import dev.kindred.shuffle.task.Task;
import java.util.function.IntConsumer;

/** Encodes each list twice: as {@code UserEvidence} records, and as {@code IpEvidence} records. */
final class EvidenceWriter implements IntConsumer {
  private final KeyLists lists;
  private final PartitionedWriter byUser;
  private final PartitionedWriter byKey;
  private final VisitEntry entry = new VisitEntry();
  private final Bytes ids = new Bytes();
  private final Slice view = new Slice();

  EvidenceWriter(Task task, KeyLists lists) {
    this.lists = lists;
    byUser = task.writer(ListUsers.USER_EVIDENCE, task.sizing().shards());
    byKey = task.writer(ListUsers.KEY_EVIDENCE, task.sizing().shards());
  }

  @Override
  public void accept(int key) {
    int count = 0;
    for (int visit = lists.first(key); visit != Chains.END; ) {
      visit = lists.read(visit, entry);
      writeByUser(lists.usersOf(key));
      ids.putString(entry.user);
      count++;
      if (visit == Chains.END || ids.size() >= BlockWriter.FULL_BLOCK) {
        writeByKey(lists.usersOf(key), count);
        count = 0;
      }
    }
  }

  private void writeByUser(int keyUsers) {
    Bytes out = byUser.begin();
    int frame = out.beginFrame();
    out.putString(entry.user);
    out.putString(entry.key);
    out.putNumber(keyUsers);
    entry.writeStoredPeriod(out);
    out.endFrame(frame);
    byUser.end(HiveHash.partOf(entry.user, byUser.parts()));
  }

  private void writeByKey(int keyUsers, int count) {
    Bytes out = byKey.begin();
    int frame = out.beginFrame();
    out.putString(entry.key);
    out.putNumber(keyUsers);
    out.putNumber(count);
    out.put(ids.view(0, view));
    out.putNumber(0);
    out.endFrame(frame);
    byKey.end(HiveHash.partOf(entry.key, byKey.parts()));
    ids.clear();
  }
}
