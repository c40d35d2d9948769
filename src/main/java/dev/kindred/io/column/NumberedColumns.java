package dev.kindred.io.column;

import dev.kindred.address.AddressSniffer;
import dev.kindred.address.Placeholders;
import dev.kindred.bytes.Slice;
import dev.kindred.io.row.Survey;
import dev.kindred.io.time.Times;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells the columns of a file with no header apart by their values. Each method gives candidates.
 */
public final class NumberedColumns {
  // A number in between these is taken for a time, though it could be an id.
  private static final long EARLIEST = Instant.EPOCH.plusSeconds(946_684_800L).toEpochMilli();
  private static final long LATEST = Instant.EPOCH.plusSeconds(2_524_608_000L).toEpochMilli();

  private final Survey survey;
  private final Times times;

  public NumberedColumns(Survey survey, @Nullable String timeFormat) {
    this.survey = survey;
    times = new Times(timeFormat, System.currentTimeMillis());
  }

  public List<String> ips(@Nullable String user) {
    var sniffer = new AddressSniffer();
    return survey.columns().stream()
        .filter(column -> !column.equals(user))
        .filter(column -> values(column).stream().anyMatch(sniffer::holdsOnlyAddresses))
        .toList();
  }

  public List<String> users(List<String> taken, Predicate<String> isOutcome) {
    List<String> others =
        survey.columns().stream().filter(column -> !taken.contains(column)).toList();
    others = withoutIfSeveral(others, column -> values(column).isEmpty());
    others = withoutIfSeveral(others, isOutcome);
    others = withoutIfSeveral(others, column -> mostly(column, this::isWrittenTime));
    return withoutIfSeveral(others, column -> mostly(column, this::isTime));
  }

  public List<String> times(List<String> taken) {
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

  /** Returns a column's first values that are not missing. */
  public List<String> values(String column) {
    int index = survey.columns().indexOf(column);
    return survey.rows().stream()
        .filter(row -> index < row.size())
        .map(row -> row.get(index).strip())
        .filter(value -> !value.isEmpty() && !Placeholders.spellsOutNull(Slice.of(value)))
        .toList();
  }
}
