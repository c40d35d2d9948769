package dev.kindred.visit;

import dev.kindred.shuffle.Spool;
import dev.kindred.shuffle.Task;
import dev.kindred.shuffle.Work;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * The work after a shuffle by IP: builds each IP's list of users, and sends on those that have from
 * {@code fewestUsers} to {@code mostUsers}.
 *
 * @param reports false if these IPs were counted for the summary before
 */
record BuildLists(
    Layout layout, int fewestUsers, int mostUsers, List<ListSink> sinks, boolean reports)
    implements Work {
  @Override
  public PartWorker begin(Task task) {
    return new Worker(task, this);
  }

  private static final class Worker extends Passes implements PartWorker {
    private final IpCensus census;
    private final BuildLists work;
    private final KeyLists lists;
    private final List<IntConsumer> outs;

    Worker(Task task, BuildLists work) {
      super(task, work.layout);
      census = new IpCensus(task, work.mostUsers);
      this.work = work;
      lists = new KeyLists(work.layout);
      outs = work.sinks.stream().map(sink -> sink.open(task, lists)).toList();
    }

    @Override
    public void work(int part, Spool blocks) {
      read(blocks, entry.key);
    }

    @Override
    void add(VisitBatch visits) {
      lists.add(visits);
    }

    @Override
    void endPass() {
      IntList ips = lists.withUsers(work.fewestUsers);
      if (work.reports) {
        census.take(lists, ips);
      }
      outs.forEach(out -> send(ips, out));
      lists.clear();
    }

    private void send(IntList ips, IntConsumer out) {
      for (int i = 0; i < ips.size(); i++) {
        if (lists.usersOf(ips.getInt(i)) <= work.mostUsers) {
          out.accept(ips.getInt(i));
        }
      }
    }
  }
}
