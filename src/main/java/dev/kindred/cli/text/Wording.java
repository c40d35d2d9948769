package dev.kindred.cli.text;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Locale;

/** Numbers and dates as people read them. */
public final class Wording {
  private Wording() {}

  public static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  public static String plural(String noun) {
    return noun + (noun.endsWith("ch") || noun.endsWith("sh") || noun.endsWith("s") ? "es" : "s");
  }

  /** Returns "1 match" or "2,000 matches". */
  public static String count(long value, String noun) {
    return number(value) + " " + (value == 1 ? noun : plural(noun));
  }

  public static String score(double score) {
    return String.format(Locale.ROOT, "%.2f", score);
  }

  /** Returns "80%", or "<1%" for a part that would round to nothing. */
  static String percent(double part) {
    return part < 0.005 ? "<1%" : Math.round(100 * part) + "%";
  }

  /** Returns the day of a time in epoch milliseconds, in UTC. */
  static String date(long time) {
    return LocalDate.ofInstant(Instant.ofEpochMilli(time), ZoneOffset.UTC).toString();
  }

  public static String bytes(long value) {
    int unit = value < 1000 ? 0 : (int) Math.log10((double) value) / 3;
    return unit == 0
        ? count(value, "byte")
        : String.format(
            Locale.ROOT, "%.1f %cB", value / Math.pow(1000, unit), "kMGTPE".charAt(unit - 1));
  }
}
