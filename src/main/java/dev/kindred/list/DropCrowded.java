package dev.kindred.list;

import dev.kindred.bytes.Chains;
import dev.kindred.entry.Layout;
import dev.kindred.entry.VisitEntry;
import dev.kindred.login.LoginCodec;
import dev.kindred.login.LoginPacker;
import dev.kindred.login.RowCounter;
import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import dev.kindred.model.Visit;
import dev.kindred.shuffle.Step;
import dev.kindred.shuffle.task.Codec;
import dev.kindred.shuffle.task.Part;
import dev.kindred.shuffle.task.Task;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** The step after a shuffle by key that sends on the visits to all keys but the crowded ones. */
public record DropCrowded(int mostUsers, Layout layout) implements Step<Visit, Login> {
  /** Says whether a score depends on how many keys a user has once the crowded ones are gone. */
  public static boolean isNeededBy(MatchOptions options) {
    return options.rank() == Rank.JACCARD && options.maxIpUsers() != MatchOptions.ALL;
  }

  @Override
  public String name() {
    return "drop crowded keys";
  }

  @Override
  public Codec<Login> output() {
    return new LoginCodec(layout, 0);
  }

  @Override
  public Consumer<Part> start(Task task) {
    var lists = new KeyLists(layout);
    var out = new LoginPacker(task, new RowCounter(task), layout, false);
    var entry = new VisitEntry();
    IntConsumer sendVisits =
        key -> {
          for (int visit = lists.first(key); visit != Chains.END; ) {
            visit = lists.read(visit, entry);
            out.add(entry);
          }
        };
    return new ListWorker(task, lists, 1, mostUsers, false, sendVisits);
  }
}
