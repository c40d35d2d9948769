package dev.kindred.io.format;

import dev.kindred.io.format.raw.PatternFormat;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about how files are written. What is null is found out from each file.
 *
 * @param encoding the name of the charset of text that has no byte-order mark
 * @param quotes false if quotes are ordinary characters in delimited text
 * @param escape what stands before a quote inside quotes; a quote itself in RFC 4180
 * @param pattern {@code sshd}, {@code access-log}, or a regex with the groups user and ip
 */
public record FormatOptions(
    String encoding,
    @Nullable Character delimiter,
    boolean quotes,
    char escape,
    @Nullable String pattern)
    implements Serializable {
  public static final FormatOptions DEFAULT = new FormatOptions("UTF-8", null, true, null);

  public FormatOptions {
    if (delimiter != null && "\r\n\"".indexOf(delimiter) >= 0) {
      throw new IllegalArgumentException("--delimiter cannot be a quote or a line end");
    }
    if (escape != '"' && !quotes) {
      throw new IllegalArgumentException(
          "--escape is for quotes, so it cannot go with --no-quotes");
    }
    if (escape <= ' ' || escape > '~' || (delimiter != null && escape == delimiter)) {
      throw new IllegalArgumentException(
          "--escape takes a visible ASCII character that is not the delimiter");
    }
    if (pattern != null) {
      PatternFormat.check(pattern);
    }
  }

  /** Makes options for files that double their quotes. */
  public FormatOptions(
      String encoding, @Nullable Character delimiter, boolean quotes, @Nullable String pattern) {
    this(encoding, delimiter, quotes, '"', pattern);
  }
}
