package dev.kindred.io.format;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about how files are written. What is null is found out from each file.
 *
 * @param encoding the name of the charset of text that has no byte-order mark
 * @param quotes false if quotes are ordinary characters in delimited text
 * @param pattern {@code sshd}, {@code access-log}, or a regex with the groups user and ip
 */
public record FormatOptions(
    String encoding, @Nullable Character delimiter, boolean quotes, @Nullable String pattern)
    implements Serializable {
  public static final FormatOptions DEFAULT = new FormatOptions("UTF-8", null, true, null);

  public FormatOptions {
    if (delimiter != null && "\r\n\"".indexOf(delimiter) >= 0) {
      throw new IllegalArgumentException("--delimiter cannot be a quote or a line end");
    }
    if (pattern != null) {
      LineMatcher.of(pattern); // It fails for a bad one.
    }
  }
}
