package dev.kindred.visit;

import dev.kindred.address.Keys;
import dev.kindred.entry.Layout;
import dev.kindred.entry.Passes;
import dev.kindred.entry.VisitBatch;
import dev.kindred.entry.VisitEntry;
import dev.kindred.entry.WatchList;
import dev.kindred.login.Logins;
import dev.kindred.model.Count;
import dev.kindred.model.Kinds;
import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.UserTotals;
import dev.kindred.model.Visit;
import dev.kindred.score.Affinity;
import dev.kindred.shuffle.Step;
import dev.kindred.shuffle.task.Counters;
import dev.kindred.shuffle.task.Counters.Group;
import dev.kindred.shuffle.task.Part;
import dev.kindred.shuffle.task.PartitionedWriter;
import dev.kindred.shuffle.task.Partitioning;
import dev.kindred.shuffle.task.RecordCodec;
import dev.kindred.shuffle.task.Task;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The step after a shuffle by user. It adds logins up into visits, and sends on each user's
 * frequent ones. With evidence, each user's totals are a side output.
 *
 * @param expiry visits whose last login is before this time are dropped
 * @param countedBefore true if these users were counted for the summary before
 */
public record KeepFrequent(
    MatchOptions options,
    Kinds kinds,
    Layout input,
    VisitOutput output,
    long expiry,
    boolean countedBefore)
    implements Step<Login, Visit> {
  public static final RecordCodec<UserTotals> USER_TOTALS =
      new RecordCodec<>("user totals", UserTotals.class);

  static final long NO_EXPIRY = Long.MIN_VALUE;

  /** The options under which no visit is cut. */
  static final MatchOptions ALL_KEYS = MatchOptions.create().withFrequentIps(MatchOptions.ALL);

  public KeepFrequent {
    options.weights().keySet().forEach(kinds::number); // It fails for a kind that is not there.
  }

  /** Returns the step whose visits have what ranking by these options needs. */
  public static KeepFrequent of(Logins logins, MatchOptions options) {
    return of(logins, options, new VisitCodec(Layout.ofVisits(options)));
  }

  static KeepFrequent of(Logins logins, MatchOptions options, VisitOutput output) {
    return new KeepFrequent(options, logins.kinds(), logins.layout(), output, NO_EXPIRY, false);
  }

  @Override
  public String name() {
    return options.frequentIps() == MatchOptions.ALL ? "count visits" : "keep frequent visits";
  }

  @Override
  public Consumer<Part> start(Task task) {
    return new Worker(task, this);
  }

  private static final class Worker extends Passes {
    private final KeepFrequent step;
    private final VisitCounter visits;
    private final @Nullable TotalsCounter totals;
    private final @Nullable PartitionedWriter totalsOut;
    private final Affinity affinity;
    private final WatchList watched;
    private final Consumer<VisitEntry> out;
    private final Counters counters;
    private final VisitEntry entry = new VisitEntry();

    Worker(Task task, KeepFrequent step) {
      super(task, step.input, Partitioning.BY_USER);
      this.step = step;
      boolean evidence = step.options.evidence();
      boolean weighted = step.output instanceof VisitCodec codec && codec.layout().withShare();
      visits = new VisitCounter(step.input.timed());
      totals = evidence || weighted ? new TotalsCounter(step.kinds) : null;
      totalsOut = evidence ? task.writer(USER_TOTALS, task.sizing().shards()) : null;
      affinity = new Affinity(step.options, step.kinds);
      watched = new WatchList(step.options);
      out = step.output.open(task);
      counters = step.countedBefore ? new Counters() : task.counters();
      Optional.ofNullable(totals).ifPresent(all -> task.atEnd(() -> all.countPeriod(counters)));
    }

    @Override
    protected void add(VisitBatch batch) {
      visits.add(batch);
    }

    @Override
    protected void endPass() {
      counters.add(Count.USERS_CUT, visits.choose(step.options.frequentIps()));
      counters.add(Count.VISITS_CUT, visits.visitsCut());
      int expired = step.expiry == NO_EXPIRY ? 0 : visits.expire(step.expiry);
      counters.add(Count.VISITS_EXPIRED, expired);
      counters.add(Count.VISITS, visits.visits() - expired);
      counters.add(Count.USERS, visits.usersLeft());
      if (totals != null) {
        totals.addUp(visits);
      }
      sendChosen();
      if (totals != null && totalsOut != null) {
        totals.write(visits, totalsOut);
      }
      for (int user = 0; !watched.isEverybody() && user < visits.users(); user++) {
        if (watched.contains(visits.id(user, entry.user))) {
          counters.add(Group.WATCHED_USERS, entry.user.toString(), 1);
        }
      }
      visits.clear();
    }

    private void sendChosen() {
      for (int visit = 0; visit < visits.visits(); visit++) {
        if (visits.isChosen(visit)) {
          visits.get(visit, entry);
          if (totals != null) {
            int kind = Keys.kind(entry.key);
            long ofKind = totals.logins(visits.userOf(visit), kind);
            entry.share = affinity.weighted(Affinity.share(entry.logins, ofKind), kind);
          }
          out.accept(entry);
        }
      }
    }
  }
}
