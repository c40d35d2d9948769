package dev.kindred.cli;

import java.util.Locale;

/** Numbers as people read them. */
final class Wording {
  private Wording() {}

  static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** Returns "1 match" or "2,000 matches". */
  static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : noun.endsWith("ch") ? "es" : "s");
  }

  static String bytes(long value) {
    int unit = value < 1000 ? 0 : (int) Math.log10((double) value) / 3;
    return unit == 0
        ? count(value, "byte")
        : String.format(
            Locale.ROOT, "%.1f %cB", value / Math.pow(1000, unit), "kMGTPE".charAt(unit - 1));
  }
}
