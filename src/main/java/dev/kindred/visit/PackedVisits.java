package dev.kindred.visit;

import dev.kindred.address.Keys;
import dev.kindred.bytes.Cursor;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import dev.kindred.model.SharedVisit;
import dev.kindred.model.Visit;
import dev.kindred.shuffle.Blocks;
import dev.kindred.shuffle.Lane;
import dev.kindred.types.Types;
import java.util.List;
import org.apache.crunch.Emitter;
import org.apache.crunch.PCollection;

/**
 * Frequent visits in blocks by IP.
 *
 * @param bucketed true if each mapper holds all the visits of its IPs, so that no shuffle is needed
 */
public record PackedVisits(Blocks blocks, Layout layout, boolean bucketed) {
  /**
   * Sends each shared IP's list to {@code sink}, and to the evidence if that is asked for.
   *
   * <p>Cost: one shuffle, by IP. Jaccard with a limit on an IP's users takes two more, to count
   * each user's IPs again without the crowded ones. A task holds an IP's whole list.
   */
  public Blocks sharedLists(MatchOptions options, ListSink sink) {
    List<ListSink> sinks =
        options.evidence()
            ? List.of(sink, new ListEvidence(blocks.sizing().shards()))
            : List.of(sink);
    boolean recount = options.rank() == Rank.JACCARD && options.maxIpUsers() != MatchOptions.ALL;
    return (recount ? withoutCrowdedIps(options.maxIpUsers()) : this)
        .byIp(
            "list each IP's users",
            new BuildLists(layout, 2, options.maxIpUsers(), sinks, !recount));
  }

  /** Like {@link #sharedLists}, for {@link #unpackShared}. An IP's visits stay together. */
  public Blocks sharedVisits(MatchOptions options) {
    return sharedLists(options, new ListVisits(new VisitSink.Partitions(1, false, Layout.FULL)));
  }

  /** Returns the typed form of {@link #sharedVisits}. */
  public static PCollection<SharedVisit> unpackShared(Blocks shared) {
    return shared.unpack("unpack visits", Lane.WORK, new ToSharedVisits(), Types.sharedVisits());
  }

  /** Returns the typed form of these visits. */
  public PCollection<Visit> unpack() {
    return blocks.unpack("unpack visits", Lane.WORK, new ToVisits(layout), Types.visits());
  }

  private PackedVisits withoutCrowdedIps(int maxIpUsers) {
    int partitions = blocks.sizing().partitions();
    ListSink byUser = new ListVisits(new VisitSink.Partitions(partitions, true, layout));
    VisitSink byIp = new VisitSink.Partitions(partitions, false, layout);
    Blocks recounted =
        byIp("drop crowded IPs", new BuildLists(layout, 1, maxIpUsers, List.of(byUser), true))
            .shuffle(
                PackedLogins.BY_USER,
                "count each user's IPs",
                new ChooseFrequent(ChooseFrequent.ALL_IPS, layout, byIp, false))
            .blocks();
    return new PackedVisits(recounted, layout, false);
  }

  private Blocks byIp(String name, BuildLists work) {
    return bucketed
        ? blocks.workInPlace(name, work)
        : blocks.shuffle("hash of the IP", name, work).blocks();
  }

  private record ToVisits(Layout layout) implements Blocks.Unpacking<Visit> {
    @Override
    public void unpack(Cursor entries, Emitter<Visit> out) {
      var entry = new VisitEntry();
      while (entries.hasMore()) {
        entry.read(entries, layout);
        String ip = Keys.text(entry.key);
        out.emit(
            new Visit(
                ip, entry.user.toString(), entry.logins, entry.firstOrNull(), entry.lastOrNull()));
      }
    }
  }

  private record ToSharedVisits() implements Blocks.Unpacking<SharedVisit> {
    @Override
    public void unpack(Cursor entries, Emitter<SharedVisit> out) {
      var entry = new VisitEntry();
      while (entries.hasMore()) {
        entry.read(entries, Layout.FULL);
        out.emit(
            new SharedVisit(
                Keys.text(entry.key),
                entry.user.toString(),
                entry.ipUsers,
                entry.userIps,
                entry.firstOrNull(),
                entry.lastOrNull()));
      }
    }
  }
}
