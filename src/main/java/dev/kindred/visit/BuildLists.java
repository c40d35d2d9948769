package dev.kindred.visit;

import dev.kindred.block.Spool;
import dev.kindred.block.Task;
import dev.kindred.block.Work;
import dev.kindred.kernel.IpLists;
import dev.kindred.kernel.Layout;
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
    private final Task task;
    private final BuildLists work;
    private final IpLists lists;
    private final List<IntConsumer> outs;

    Worker(Task task, BuildLists work) {
      super(task, work.layout);
      this.task = task;
      this.work = work;
      lists = new IpLists(work.layout);
      outs = work.sinks.stream().map(sink -> sink.open(task, lists)).toList();
    }

    @Override
    public void work(int part, Spool blocks) {
      read(blocks, entry.ip);
    }

    @Override
    void add() {
      lists.add(entry);
    }

    @Override
    void endPass() {
      if (work.reports) {
        IpCensus.take(lists, work.mostUsers, task.facts());
      }
      outs.forEach(this::send);
      lists.clear();
    }

    private void send(IntConsumer out) {
      for (int ip = 0; ip < lists.ips(); ip++) {
        if (lists.usersOf(ip) >= work.fewestUsers && lists.usersOf(ip) <= work.mostUsers) {
          out.accept(ip);
        }
      }
    }
  }
}
