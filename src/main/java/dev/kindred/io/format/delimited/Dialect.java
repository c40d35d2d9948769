package dev.kindred.io.format.delimited;

import java.io.Serializable;

/**
 * How the cells of delimited text are written.
 *
 * @param quotes false if a quote is an ordinary character
 * @param escape the ASCII character that may stand before a quote inside quotes. It is a quote
 *     itself in RFC 4180, and a doubled quote is understood whatever it is
 */
public record Dialect(char delimiter, boolean quotes, char escape) implements Serializable {
  public static final char HIVE_DELIMITER = '\1';

  boolean hasEscapes() {
    return quotes && escape != '"';
  }

  boolean hasAsciiDelimiter() {
    return delimiter < 0x80;
  }
}
