package dev.kindred.cli.command;

import dev.kindred.model.MatchOptions;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads options' values, and says what was expected of one that is wrong. */
final class Converters {
  private Converters() {}

  /** A whole number from 1 up. */
  static final class Positive implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return positive(text, "");
    }
  }

  /** A whole number from 1 up, or {@code all}. */
  static final class Limit implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return text.equalsIgnoreCase("all") ? MatchOptions.ALL : positive(text, ", or 'all'");
    }
  }

  /** A number from 0 up, such as {@code 0.25}. */
  static final class Score implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      if (!text.matches("(\\d{1,9}(\\.\\d*)?|\\.\\d+)([eE]-\\d+)?")) {
        throw new TypeConversionException(
            "'%s' is not a number from 0 up, such as 0.25".formatted(text));
      }
      return Double.valueOf(text);
    }
  }

  /** A number and a unit, such as {@code 30d}. */
  static final class Gap implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      Matcher gap = Pattern.compile("(\\d{1,10})([smhd])|0").matcher(text);
      if (!gap.matches()) {
        throw new TypeConversionException(
            "'%s' is not a number with s, m, h or d, such as 30d".formatted(text));
      }
      return gap.group(1) == null
          ? Duration.ZERO
          : Duration.parse((text.endsWith("d") ? "P" : "PT") + text);
    }
  }

  private static int positive(String text, String orElse) {
    if (!text.matches("\\d{1,18}") || Long.parseLong(text) == 0) {
      throw new TypeConversionException(
          "'%s' is not a whole number from 1 up%s".formatted(text, orElse));
    }
    return (int) Math.min(Long.parseLong(text), Integer.MAX_VALUE);
  }
}
