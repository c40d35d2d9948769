package dev.kindred.list;

import dev.kindred.entry.Layout;
import dev.kindred.model.IpEvidence;
import dev.kindred.model.ListMember;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.UserEvidence;
import dev.kindred.model.Visit;
import dev.kindred.shuffle.Step;
import dev.kindred.shuffle.task.Part;
import dev.kindred.shuffle.task.RecordCodec;
import dev.kindred.shuffle.task.Task;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * The step after a shuffle by key. It lists each key's users, and drops the lists of one user and
 * the crowded ones. With evidence, the lists are two side outputs as well.
 *
 * <p>A task holds a key's whole list.
 */
public record ListUsers(MatchOptions options, Layout input, ListCodec output)
    implements Step<Visit, ListMember> {
  public static final RecordCodec<UserEvidence> USER_EVIDENCE =
      new RecordCodec<>("user evidence", UserEvidence.class);
  public static final RecordCodec<IpEvidence> KEY_EVIDENCE =
      new RecordCodec<>("key evidence", IpEvidence.class);

  /** Returns the step whose lists have what ranking by these options needs. */
  public static ListUsers of(MatchOptions options) {
    return new ListUsers(options, Layout.ofVisits(options), new ListCodec(Layout.ofLists(options)));
  }

  @Override
  public String name() {
    return "list each key's users";
  }

  @Override
  public Consumer<Part> start(Task task) {
    var lists = new KeyLists(input);
    IntConsumer out = new ListWriter(task, lists, output, options);
    if (options.evidence()) {
      out = out.andThen(new EvidenceWriter(task, lists));
    }
    return new ListWorker(
        task, lists, 2, options.maxIpUsers(), DropCrowded.isNeededBy(options), out);
  }
}
