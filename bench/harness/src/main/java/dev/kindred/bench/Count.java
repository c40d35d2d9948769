package dev.kindred.bench;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a number of users or of runs from the command line. */
final class Count implements ITypeConverter<Integer> {
  @Override
  public Integer convert(String text) {
    if (!text.matches("[1-9]\\d{0,8}")) {
      throw new TypeConversionException("'%s' is not a number from 1 to 999999999".formatted(text));
    }
    return Integer.valueOf(text);
  }
}
