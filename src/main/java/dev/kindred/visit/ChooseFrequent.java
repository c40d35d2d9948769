package dev.kindred.visit;

import dev.kindred.model.Count;
import dev.kindred.model.MatchOptions;
import dev.kindred.shuffle.Counters;
import dev.kindred.shuffle.Counters.Group;
import dev.kindred.shuffle.Spool;
import dev.kindred.shuffle.Task;
import dev.kindred.shuffle.Work;
import java.util.function.Consumer;

/**
 * The work after a shuffle by user: counts visits, and sends on each user's frequent ones.
 *
 * @param reports false if these users were counted for the summary before
 */
record ChooseFrequent(MatchOptions options, Layout layout, VisitSink sink, boolean reports)
    implements Work {

  /** The options under which no visit is cut. */
  static final MatchOptions ALL_IPS = MatchOptions.create().withFrequentIps(MatchOptions.ALL);

  @Override
  public PartWorker begin(Task task) {
    return new Worker(task, this);
  }

  private static final class Worker extends Passes implements PartWorker {
    private final VisitCounter counter;
    private final int limit;
    private final WatchList watched;
    private final Consumer<VisitEntry> out;
    private final Counters counters;

    Worker(Task task, ChooseFrequent work) {
      super(task, work.layout);
      counter = new VisitCounter(work.layout.timed());
      limit = work.options.frequentIps();
      watched = new WatchList(work.options);
      out = work.sink.open(task);
      counters = work.reports ? task.counters() : new Counters();
    }

    @Override
    public void work(int part, Spool blocks) {
      read(blocks, entry.user);
    }

    @Override
    void add(VisitBatch visits) {
      counter.add(visits);
    }

    @Override
    void endPass() {
      counters.add(Count.USERS_CUT, counter.choose(limit));
      counters.add(Count.USERS, counter.users());
      counters.add(Count.VISITS, counter.visits());
      counters.add(Count.VISITS_CUT, counter.visitsCut());
      send();
      for (int user = 0; !watched.isEverybody() && user < counter.users(); user++) {
        if (watched.contains(counter.id(user, entry.user))) {
          counters.add(Group.WATCHED_USERS, entry.user.toString(), 1);
        }
      }
      counter.clear();
    }

    private void send() {
      for (int visit = 0; visit < counter.visits(); visit++) {
        if (counter.getChosen(visit, entry)) {
          out.accept(entry);
        }
      }
    }
  }
}
