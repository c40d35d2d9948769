package dev.kindred.io.log;

import dev.kindred.address.AddressSniffer;
import dev.kindred.bytes.Slice;
import dev.kindred.io.row.Survey;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells the columns of a file with no header apart by their values. Each method gives candidates.
 */
final class NumberedColumns {
  // A number in between these is taken for a time, though it could be an id.
  private static final long EARLIEST = Instant.EPOCH.plusSeconds(946_684_800L).toEpochMilli();
  private static final long LATEST = Instant.EPOCH.plusSeconds(2_524_608_000L).toEpochMilli();

  private final Survey survey;
  private final Times times;

  NumberedColumns(Survey survey, @Nullable String timeFormat) {
    this.survey = survey;
    times = new Times(timeFormat, System.currentTimeMillis());
  }

  List<String> ips(@Nullable String user) {
    var sniffer = new AddressSniffer();
    return survey.columns().stream()
        .filter(column -> !column.equals(user))
        .filter(column -> values(column).stream().anyMatch(sniffer::holdsOnlyAddresses))
        .toList();
  }

  List<String> users(List<String> taken) {
    List<String> others =
        survey.columns().stream().filter(column -> !taken.contains(column)).toList();
    others = withoutIfSeveral(others, column -> values(column).isEmpty());
    others = others.size() > 1 ? withoutIfSeveral(others, outcomes()::contains) : others;
    others = withoutIfSeveral(others, column -> mostly(column, this::isWrittenTime));
    return withoutIfSeveral(others, column -> mostly(column, this::isTime));
  }

  /** Returns the columns that hold words such as "success" and "failed". */
  List<String> outcomes() {
    return survey.columns().stream()
        .filter(column -> values(column).stream().anyMatch(value -> says(Outcome.FAILURE, value)))
        .filter(
            column ->
                mostly(column, value -> says(Outcome.FAILURE, value) || says(Outcome.KEPT, value)))
        .toList();
  }

  private static boolean says(Outcome outcome, String value) {
    return Character.isLetter(value.charAt(0)) && UsualOutcomes.STATUS.of(value) == outcome;
  }

  List<String> times(List<String> taken) {
    return survey.columns().stream()
        .filter(column -> !taken.contains(column))
        .filter(column -> mostly(column, this::isTime))
        .toList();
  }

  private static List<String> withoutIfSeveral(List<String> columns, Predicate<String> unlikely) {
    List<String> rest = columns.stream().filter(unlikely.negate()).toList();
    return columns.size() == 1 || rest.isEmpty() ? columns : rest;
  }

  private boolean mostly(String column, Predicate<String> test) {
    List<String> values = values(column);
    return values.stream().filter(test).count() * 10 > values.size() * 9L;
  }

  private boolean isTime(String value) {
    long time = times.parse(Slice.of(value));
    return isWrittenTime(value) || (time >= EARLIEST && time < LATEST);
  }

  private boolean isWrittenTime(String value) {
    return !value.matches("[\\d.]+") && times.parse(Slice.of(value)) != Times.UNREADABLE;
  }

  private List<String> values(String column) {
    int index = survey.columns().indexOf(column);
    return survey.rows().stream()
        .filter(row -> index < row.size())
        .map(row -> row.get(index).strip())
        .filter(value -> !value.isEmpty() && !Cells.spellsOutNull(Slice.of(value)))
        .toList();
  }
}
