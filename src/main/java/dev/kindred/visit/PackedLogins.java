package dev.kindred.visit;

import dev.kindred.address.AddressRules;
import dev.kindred.address.IpCell;
import dev.kindred.block.Blocks;
import dev.kindred.block.Packing;
import dev.kindred.block.Sizing;
import dev.kindred.block.Stage;
import dev.kindred.block.Task;
import dev.kindred.kernel.Layout;
import dev.kindred.kernel.Slice;
import dev.kindred.kernel.VisitEntry;
import dev.kindred.model.KindredException;
import dev.kindred.model.LeftOut;
import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Visit;
import java.util.function.Consumer;
import org.apache.crunch.PCollection;
import org.jspecify.annotations.Nullable;

/** Clean logins, or partial visits, in blocks by user. Every run starts from these. */
public record PackedLogins(Blocks blocks, Layout layout) {
  static final String BY_USER = "hash of the user";

  /** Cleans and packs a caller's logins. */
  public static PackedLogins ofLogins(
      PCollection<Login> logins, AddressRules rules, MatchOptions options, Layout layout) {
    return pack(logins, rules, options, layout);
  }

  /** Cleans and packs a caller's visits. The same user and IP may come more than once. */
  public static PackedLogins ofVisits(
      PCollection<Visit> visits, AddressRules rules, MatchOptions options, Layout layout) {
    return pack(visits, rules, options, layout);
  }

  /** Counts visits and keeps each user's frequent ones. Cost: one shuffle, by user. */
  public PackedVisits frequentVisits(MatchOptions options) {
    var byIp = new VisitSink.Partitions(blocks.sizing().partitions(), false, layout);
    Stage stage =
        blocks.shuffle(
            BY_USER, "choose frequent IPs", new ChooseFrequent(options, layout, byIp, true));
    return new PackedVisits(stage.blocks(), layout, false);
  }

  /** Counts all visits, and sorts them into Hive's buckets. Cost: two shuffles. */
  public Stage visitsTable(int buckets) {
    MatchOptions all = MatchOptions.create().withFrequentIps(MatchOptions.ALL);
    return blocks
        .shuffle(
            BY_USER,
            "count visits",
            new ChooseFrequent(all, layout, new VisitSink.Buckets(buckets), true))
        .blocks()
        .sort("Hive bucket of the IP", "sort buckets by IP");
  }

  private static <T> PackedLogins pack(
      PCollection<T> records, AddressRules rules, MatchOptions options, Layout layout) {
    Sizing sizing = Sizing.of(records);
    Packing<T> packing =
        new RecordPacking<>(rules, layout, sizing.partitions(), options.maxGap().isPresent());
    return new PackedLogins(Blocks.pack("clean and pack logins", records, packing, sizing), layout);
  }

  /** Takes {@link Login} or {@link Visit} records. */
  private record RecordPacking<T>(
      AddressRules rules, Layout layout, int partitions, boolean needsTime) implements Packing<T> {
    @Override
    public Consumer<T> begin(Task task) {
      var tally = new RowTally(task);
      var packer = new LoginPacker(task, tally, layout, partitions, true);
      var ips = new IpCell(rules);
      var entry = new VisitEntry();
      return record -> {
        Slice cell = read(record, entry);
        if (entry.user.isEmpty()) {
          tally.leaveOut(LeftOut.NO_USER, 1);
        } else if (needsTime && !entry.hasTime()) {
          throw new KindredException(
              "A login of '%s' has no time, which maxGap needs. Give it one, or filter it out."
                  .formatted(entry.user));
        } else {
          packer.addRow(entry, cell, ips);
        }
      };
    }

    /** Fills in all but the IP, and returns the IP cell. */
    private static Slice read(Object record, VisitEntry entry) {
      if (record instanceof Login login) {
        entry.user.set(trimmed(login.getUserId()));
        entry.logins = 1;
        entry.setPeriod(login.getTime(), login.getTime());
        return trimmed(login.getIp());
      }
      var visit = (Visit) record;
      entry.user.set(trimmed(visit.getUserId()));
      entry.logins = visit.getLogins();
      entry.setPeriod(visit.getFirstTime(), visit.getLastTime());
      return trimmed(visit.getIp());
    }

    private static Slice trimmed(@Nullable String text) {
      return Slice.of(text == null ? "" : text).trim();
    }
  }
}
