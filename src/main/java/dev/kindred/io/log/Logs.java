package dev.kindred.io.log;

import static java.util.Objects.requireNonNull;

import dev.kindred.address.AddressRules;
import dev.kindred.entry.Layout;
import dev.kindred.io.clean.CleaningRecord;
import dev.kindred.io.clean.Columns;
import dev.kindred.io.clean.LogFile;
import dev.kindred.io.column.UserKind;
import dev.kindred.io.estimate.Estimate;
import dev.kindred.io.fs.Place;
import dev.kindred.io.listing.InputListing;
import dev.kindred.io.log.LogOptions.TimeUse;
import dev.kindred.io.source.SplitSource;
import dev.kindred.io.table.Sources;
import dev.kindred.io.visits.SourceFiles;
import dev.kindred.io.visits.VisitsTables;
import dev.kindred.login.LoginCodec;
import dev.kindred.login.Logins;
import dev.kindred.model.Count;
import dev.kindred.model.Kinds;
import dev.kindred.model.Labels;
import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import dev.kindred.shuffle.Packed;
import dev.kindred.shuffle.task.Counters;
import dev.kindred.shuffle.task.Partitioning;
import dev.kindred.shuffle.task.Sizing;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.crunch.PCollection;
import org.apache.crunch.Pipeline;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Logs in any format that Kindred reads, and visits tables, as a source for a pipeline.
 *
 * <pre>{@code
 * PCollection<Login> logins = Logs.open(List.of("logs"), LogOptions.DEFAULT, conf).read(pipeline);
 * }</pre>
 */
public final class Logs {
  /** Sets about how much plain text one map task reads, in bytes or with k, m or g. */
  public static final String SPLIT_BYTES = "kindred.split.bytes";

  private static final long DEFAULT_SPLIT_BYTES = 256 << 20;

  /** A mapper that joins buckets as they lie takes more passes, the larger its split is. */
  private static final long LARGEST_SPLIT_OF_BUCKETS = 128 << 20;

  private final LogOptions options;
  private final List<LogFile> logs;
  private final List<LogFile> files;
  private final VisitsTables tables;
  private final Map<String, String> cleaning;
  private final InputListing listing;
  private final UserKind userKind;
  private final Kinds kinds;
  private @Nullable SourceFiles sourceFiles;

  private Logs(InputListing listing, Map<Path, String> names, LogOptions given) throws IOException {
    this.listing = listing;
    tables = new VisitsTables(listing.tables());
    var surveyor = new LogSurveyor(listing.files(), given, names, tables.kinds());
    kinds = tables.agreedKinds(surveyor.kinds());
    logs = surveyor.logs(kinds);
    Map<String, String> asked = given.cleaning().record(kinds);
    boolean folds = ignoresCase();
    if (folds) {
      asked.put(CleaningRecord.FOLD_CASE, "true");
    }
    cleaning = tables.cleaning(asked, !listing.files().isEmpty());
    options = tables.summaries().isEmpty() && !folds ? given : asAgreed(given, cleaning);
    files = new ArrayList<>(logs);
    files.addAll(tables.buckets(kinds));
    userKind = commonUserKind();
  }

  /**
   * Lists the inputs, and reads the beginning of each file for its format and columns.
   *
   * @param inputs files, folders, globs or Hadoop URIs
   * @throws dev.kindred.model.KindredException if a file cannot be read, or its columns are unclear
   */
  public static Logs open(List<String> inputs, LogOptions options, Configuration conf)
      throws IOException {
    return open(inputs, Map.of(), options, conf);
  }

  /** Like the other {@code open}, with what to call some of the files in messages. */
  public static Logs open(
      List<String> inputs, Map<Path, String> names, LogOptions options, Configuration conf)
      throws IOException {
    List<Where> conditions = options.cleaning().where();
    var listing =
        new InputListing(folder -> conditions.stream().anyMatch(where -> where.rulesOut(folder)));
    for (String input : inputs) {
      listing.add(input, inputs.size() == 1, conf);
    }
    var logs = new Logs(listing, names, options);
    if (!listing.tables().isEmpty()) {
      logs.sourceFiles(conf); // It fails if a log is there twice.
    }
    return logs;
  }

  /**
   * Returns the clean logins, with IPs in canonical text. A row of a visits table gives as many
   * logins as it counts: one at its first time, and the others at its last.
   *
   * <p>Cost: no shuffle before {@code RelatedUsers}, and one before a step of your own, in which
   * the whole input is checked as the command does. What is left out is counted under {@link
   * dev.kindred.model.LeftOut}.
   */
  public PCollection<Login> read(Pipeline pipeline) {
    if (kinds().areSeveral()) {
      throw new IllegalStateException("These logs have several kinds of key. Use readByKind.");
    }
    return readByKind(pipeline).values().iterator().next();
  }

  /** Like {@link #read}, for each kind of key by its name. */
  public Map<String, PCollection<Login>> readByKind(Pipeline pipeline) {
    boolean timed = options.timeUse() != TimeUse.NONE || !tables.summaries().isEmpty();
    var reader = new SplitReader(options, Layout.ofLogins(timed), !timed);
    Packed<Login> packed = pack(pipeline, reader, Long.MAX_VALUE).checked(checks());
    return new Logins(packed, reader.layout(), kinds()).unpack(options.cleaning().addresses());
  }

  /**
   * Fails if the user spelled out a prefix that the tables do not have. Options alone cannot show
   * that, since a default that is spelled out looks like one that is not.
   */
  public void requireAsRecorded(@Nullable Integer ipv4Prefix, @Nullable Integer ipv6Prefix) {
    tables.require(
        CleaningRecord.IPV4_PREFIX, ipv4Prefix, options.cleaning().addresses().ipv4Prefix());
    tables.require(
        CleaningRecord.IPV6_PREFIX, ipv6Prefix, options.cleaning().addresses().ipv6Prefix());
  }

  /** Returns the packed logins, with their times, for a visits table. */
  public Logins logins(Pipeline pipeline) {
    return logins(pipeline, MatchOptions.create().withEvidence(true));
  }

  /** Returns the packed logins, with all that ranking by these options needs. */
  public Logins logins(Pipeline pipeline, MatchOptions matching) {
    Layout layout = Layout.ofLogins(Layout.ofVisits(matching).timed());
    var reader = new SplitReader(options, layout, true);
    Packed<Login> packed =
        isJoinedByBucket(matching)
            ? pack(pipeline, reader, LARGEST_SPLIT_OF_BUCKETS)
                .needingNoShuffle(Partitioning.BY_USER, Partitioning.BY_KEY)
            : pack(pipeline, reader, Long.MAX_VALUE);
    return new Logins(packed, layout, kinds());
  }

  /** Adds to a finished run's counters what no task saw, and fails if they show a misread input. */
  public void conclude(Counters counters, MatchOptions matching) {
    if (isJoinedByBucket(matching)) {
      counters.set(Count.USERS, tables.first().get(Count.USERS));
    }
    counters.set(Count.IDS_TO_EXCLUDE, options.cleaning().excludedUsers().size());
    checks().accept(counters);
    if (sourceFiles != null) {
      sourceFiles.checkAges(counters);
    }
  }

  /** Estimates a run from a bounded sample of the input. */
  public Estimate estimate(MatchOptions matching, Configuration conf) throws IOException {
    return new Estimator(new SplitReader(options, Layout.ofLogins(false), true), plainBytes(), conf)
        .estimate(files, matching);
  }

  /** Returns roughly the size of the input as CSV. */
  public long plainBytes() {
    return (long) files.stream().mapToDouble(file -> Piece.whole(file).cost()).sum();
  }

  /**
   * Describes each group of files that are read alike: their format, their columns and their
   * number.
   */
  public List<Map<String, String>> describe() {
    Map<Map<String, String>, List<LogFile>> groups = new LinkedHashMap<>();
    files.forEach(
        file -> groups.computeIfAbsent(file.describe(), unused -> new ArrayList<>()).add(file));
    List<Map<String, String>> described = new ArrayList<>();
    groups.forEach(
        (alike, its) -> {
          Map<String, String> group = new LinkedHashMap<>();
          group.put("first_file", its.get(0).name());
          group.put("files", Integer.toString(its.size()));
          group.putAll(alike);
          described.add(group);
        });
    return described;
  }

  /** Returns every file and table that the inputs name. */
  public List<Place> places() {
    return Stream.concat(
            listing.files().stream().map(InputListing.Entry::place), listing.tables().stream())
        .toList();
  }

  /** Returns the number of partitions that {@code --where} ruled out whole. */
  public int skippedPartitions() {
    return listing.skippedFolders();
  }

  /** Returns the name of the users' column. A visits table knows only whether it holds names. */
  public String userColumn() {
    if (logs.isEmpty()) {
      return userKind == UserKind.NAME ? "username" : "user_id";
    }
    return Objects.requireNonNull(logs.get(0).log()).columns().user().names().get(0);
  }

  /** Returns the kinds of key that link the users. */
  public Kinds kinds() {
    return kinds;
  }

  /** Returns the cleaning options that hold, as a summary records them. */
  public Map<String, String> cleaning() {
    return cleaning;
  }

  /** Returns what a visits table of this input records about its logs, once it is made. */
  public Sources sources(Counters counters, @Nullable Instant expiry, Configuration conf)
      throws IOException {
    return sourceFiles(conf).after(counters, expiry, Labels.field(userKind));
  }

  private SourceFiles sourceFiles(Configuration conf) throws IOException {
    if (sourceFiles == null) {
      sourceFiles = new SourceFiles(tables, logs, conf);
    }
    return sourceFiles;
  }

  private UserKind commonUserKind() {
    Map<UserKind, String> first = new EnumMap<>(UserKind.class);
    for (LogFile file : logs) {
      Columns columns = requireNonNull(file.log()).columns();
      first.putIfAbsent(
          columns.user().kind(), "%s in %s".formatted(columns.user().names().get(0), file.name()));
    }
    tables
        .summaries()
        .forEach(
            (table, summary) ->
                first.putIfAbsent(
                    UserKind.recordedAs(summary.sources().userKind()), table.toString()));
    return UserKind.ofAll(first);
  }

  /**
   * Says whether mappers can do the work of the first two reducers. A table's buckets hold each
   * visit once, and all the visits of their keys. That is enough if nothing depends on a user's
   * other visits.
   */
  private boolean isJoinedByBucket(MatchOptions matching) {
    return logs.isEmpty()
        && tables.summaries().size() == 1
        && matching.frequentIps() == MatchOptions.ALL
        && (matching.rank() == Rank.SHARED || matching.rank() == Rank.ADAMIC_ADAR)
        && !matching.evidence()
        && matching.onlyUsers().isEmpty()
        && options.cleaning().excludedUsers().isEmpty()
        && CleaningRecord.excluded(cleaning)
            .equals(CleaningRecord.excluded(tables.first().cleaning()));
  }

  private Packed<Login> pack(Pipeline pipeline, SplitReader reader, long largestSplit) {
    Sizing sizing = Sizing.of(pipeline, plainBytes());
    long asked = pipeline.getConfiguration().getLongBytes(SPLIT_BYTES, DEFAULT_SPLIT_BYTES);
    List<LogSplit> splits =
        Piece.divide(files, Math.min(asked, largestSplit), sizing.threads()).stream()
            .map(LogSplit::new)
            .toList();
    return Packed.read(
        "read, clean and pack logins",
        pipeline.read(new SplitSource<>(LogSplit.class, splits)),
        reader,
        new LoginCodec(reader.layout(), 0),
        sizing);
  }

  private Counters.Check checks() {
    List<LogFile> checked = logs; // The check goes to a task, and so must not hold this object.
    LogOptions given = options;
    return counters -> ReadingChecks.check(counters, checked, given);
  }

  /** Says whether all the logs are of vendors that ignore case, and no table has kept it. */
  private boolean ignoresCase() {
    return !logs.isEmpty()
        && logs.stream().allMatch(file -> requireNonNull(file.log()).columns().user().ignoresCase())
        && (tables.summaries().isEmpty() || CleaningRecord.foldsCase(tables.first().cleaning()));
  }

  /** Returns the options with what tables and vendors add: prefixes, exclusions and folding. */
  private static LogOptions asAgreed(LogOptions given, Map<String, String> agreed) {
    Cleaning own = given.cleaning();
    AddressRules recorded =
        CleaningRecord.addressRules(agreed).withExcluded(CleaningRecord.excluded(agreed));
    var cleaning =
        new Cleaning(
            own.addresses().chainEnd().map(recorded::withChainEnd).orElse(recorded),
            CleaningRecord.foldsCase(agreed),
            own.keepFailed(),
            own.successes(),
            own.keepGuests(),
            own.excludedUsers(),
            own.where(),
            own.since(),
            own.until());
    return new LogOptions(
        given.format(), given.columns(), cleaning, given.times(), given.maxBadRows());
  }
}
