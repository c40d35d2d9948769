package dev.kindred.report;

import com.google.common.base.Ascii;
import dev.kindred.explain.Key;
import dev.kindred.io.clean.CleaningRecord;
import dev.kindred.io.table.Summary;
import dev.kindred.model.Count;
import dev.kindred.model.Labels;
import dev.kindred.model.LeftOut;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import dev.kindred.model.Version;
import dev.kindred.query.EmptyAnswers;
import dev.kindred.ring.Rings;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What every page knows of its result.
 *
 * @param form "explorer", "report" or "case"
 * @param subject the user whom a case is about
 * @param crowdedAbove a key with more users than this is shown as crowded
 * @param noKeyCauses what can hide a shared key, under this run's options
 * @param noMatchCauses what can hide a match
 * @param details null in a case, since they name other people's keys and files
 */
record About(
    String name,
    String form,
    @Nullable String subject,
    String version,
    long computed,
    Period period,
    List<String> kinds,
    String rank,
    boolean evidence,
    boolean foldsCase,
    boolean marksBans,
    int crowdedAbove,
    RingRule ringRule,
    Map<String, Long> counts,
    Map<String, String> options,
    @Nullable String warning,
    List<String> noKeyCauses,
    List<String> noMatchCauses,
    @Nullable Details details) {
  private static final int MOST_INPUTS = 50;
  private static final int LONGEST_TEXT = 1000;

  /** The times of the log's first and last logins, if the result records them. */
  record Period(@Nullable Long first, @Nullable Long last) {}

  record RingRule(int minShared, @Nullable Integer maxKeyUsers, @Nullable Double minScore) {}

  record LeftOutRow(String reason, long rows, List<String> examples) {}

  record Details(
      List<Map<String, String>> inputs,
      List<LeftOutRow> leftOut,
      List<Key> busiest,
      List<Summary.Bin> bins) {}

  static About ofExplorer(ShownResult shown) throws IOException {
    return of(shown, "explorer", null);
  }

  static About ofReport(ShownResult shown) throws IOException {
    return of(shown, "report", null);
  }

  static About ofCase(ShownResult shown, String user) throws IOException {
    return of(shown, "case", user);
  }

  static List<Key> busiestKeys(Summary summary) {
    return summary.busiestIps().stream()
        .filter(key -> key.ip().length() <= LONGEST_TEXT)
        .map(key -> new Key(key.kind(), key.ip(), (int) key.users()))
        .toList();
  }

  private static About of(ShownResult shown, String form, @Nullable String subject)
      throws IOException {
    Rings rule = shown.rule();
    Summary summary = shown.queries().summary();
    Map<String, Long> counts = new LinkedHashMap<>();
    Stream.of(Count.values()).forEach(count -> counts.put(Labels.field(count), summary.get(count)));
    Map<String, String> options = new LinkedHashMap<>(summary.describeOptions());
    if (subject == null) {
      options.putAll(summary.cleaning());
    }
    options.replaceAll((option, value) -> Ascii.truncate(value, LONGEST_TEXT, "…"));
    boolean isLimited = rule.maxIpUsers() != MatchOptions.ALL;
    return new About(
        shown.name(),
        form,
        subject,
        Version.get(),
        shown.queries().result().writtenAt().toEpochMilli(),
        new Period(
            summary.firstLogin().map(Instant::toEpochMilli).orElse(null),
            summary.lastLogin().map(Instant::toEpochMilli).orElse(null)),
        summary.kinds().names(),
        summary.options().rank().toString(),
        summary.options().evidence(),
        CleaningRecord.foldsCase(summary.cleaning()),
        !shown.bans().isEmpty(),
        (isLimited ? rule : Rings.defaultsFor(Rank.SHARED)).maxIpUsers(),
        new RingRule(
            rule.minShared(),
            isLimited ? rule.maxIpUsers() : null,
            rule.minScore().isPresent() ? rule.minScore().getAsDouble() : null),
        counts,
        options,
        shown.warning(),
        EmptyAnswers.reasonsForNoKey("", summary).stream().skip(1).toList(),
        EmptyAnswers.reasonsForNoMatch("", summary).stream().skip(1).toList(),
        subject == null ? details(summary) : null);
  }

  private static Details details(Summary summary) {
    return new Details(
        summary.inputs().stream().limit(MOST_INPUTS).toList(),
        Stream.of(LeftOut.values())
            .filter(reason -> summary.get(reason) > 0)
            .map(it -> new LeftOutRow(it.phrase(), summary.get(it), summary.examples(it)))
            .toList(),
        busiestKeys(summary),
        summary.usersPerIp());
  }
}
