package dev.kindred.visit;

import dev.kindred.block.Facts;
import dev.kindred.block.Facts.Topic;
import dev.kindred.block.Spool;
import dev.kindred.block.Task;
import dev.kindred.block.Work;
import dev.kindred.kernel.Layout;
import dev.kindred.kernel.VisitBatch;
import dev.kindred.kernel.VisitCounter;
import dev.kindred.kernel.VisitEntry;
import dev.kindred.model.Count;
import dev.kindred.model.MatchOptions;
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
    private final Facts facts;

    Worker(Task task, ChooseFrequent work) {
      super(task, work.layout);
      counter = new VisitCounter(work.layout.timed());
      limit = work.options.frequentIps();
      watched = new WatchList(work.options);
      out = work.sink.open(task);
      facts = work.reports ? task.facts() : new Facts();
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
      facts.add(Count.USERS_CUT, counter.choose(limit));
      facts.add(Count.USERS, counter.users());
      facts.add(Count.VISITS, counter.visits());
      facts.add(Count.VISITS_CUT, counter.visitsCut());
      send();
      for (int user = 0; !watched.isEverybody() && user < counter.users(); user++) {
        if (watched.contains(counter.id(user, entry.user))) {
          facts.add(Topic.WATCHED_USERS, entry.user.toString(), 1);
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
