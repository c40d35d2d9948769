package dev.kindred.visit;

import dev.kindred.bytes.Chains;
import dev.kindred.shuffle.Task;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Sends on each list as its visits, one after another, each with its IP's number of users. */
record ListVisits(VisitSink sink) implements ListSink {
  @Override
  public IntConsumer open(Task task, KeyLists lists) {
    Consumer<VisitEntry> out = sink.open(task);
    var entry = new VisitEntry();
    return ip -> {
      for (int visit = lists.first(ip); visit != Chains.END; ) {
        visit = lists.read(visit, entry);
        entry.ipUsers = lists.usersOf(ip);
        out.accept(entry);
      }
    };
  }
}
