package dev.kindred.model;

import java.util.Locale;

/** The spellings that users see for enum constants. */
public final class Labels {
  private Labels() {}

  /** Returns {@code shard-local} for {@code SHARD_LOCAL}. */
  public static String option(Enum<?> constant) {
    return field(constant).replace('_', '-');
  }

  /** Returns {@code rows_read} for {@code ROWS_READ}. */
  public static String field(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
