package dev.kindred.visit;

import dev.kindred.address.AddressRules;
import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Visit;
import dev.kindred.shuffle.Blocks;
import dev.kindred.shuffle.Packing;
import dev.kindred.shuffle.Sizing;
import dev.kindred.shuffle.Stage;
import org.apache.crunch.PCollection;

/** Clean logins, or partial visits, in blocks by user. Every run starts from these. */
public record PackedLogins(Blocks blocks, Layout layout) {
  static final String BY_USER = "hash of the user";

  /** Cleans and packs a caller's logins. */
  public static PackedLogins ofLogins(
      PCollection<Login> logins, AddressRules rules, MatchOptions options, Layout layout) {
    return pack(logins, new RecordPacking.OfLogins(), rules, options, layout);
  }

  /** Cleans and packs a caller's visits. The same user and IP may come more than once. */
  public static PackedLogins ofVisits(
      PCollection<Visit> visits, AddressRules rules, MatchOptions options, Layout layout) {
    return pack(visits, new RecordPacking.OfVisits(), rules, options, layout);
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
    return blocks
        .shuffle(
            BY_USER,
            "count visits",
            new ChooseFrequent(
                ChooseFrequent.ALL_IPS, layout, new VisitSink.Buckets(buckets), true))
        .blocks()
        .sort("Hive bucket of the IP", "sort buckets by IP");
  }

  private static <T> PackedLogins pack(
      PCollection<T> records,
      RecordPacking.Fields<T> fields,
      AddressRules rules,
      MatchOptions options,
      Layout layout) {
    Sizing sizing = Sizing.of(records);
    Packing<T> packing =
        new RecordPacking<>(
            fields, rules, layout, sizing.partitions(), options.maxGap().isPresent());
    return new PackedLogins(Blocks.pack("clean and pack logins", records, packing, sizing), layout);
  }
}
