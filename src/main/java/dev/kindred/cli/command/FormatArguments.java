package dev.kindred.cli.command;

import dev.kindred.cli.session.UsageException;
import dev.kindred.io.format.FormatOptions;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The arguments that say how files are written. */
final class FormatArguments {
  @Option(
      names = "--pattern",
      paramLabel = "REGEX",
      description =
          "Read raw logs: sshd, access-log, or a regex with the groups user, ip and perhaps time.")
  @Nullable String pattern;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      converter = Delimiter.class,
      description =
          "What separates cells. Default: comma, tab, semicolon, bar or Ctrl-A, as found.")
  @Nullable Character delimiter;

  @Option(names = "--no-quotes", description = "Read quotes as ordinary characters.")
  boolean noQuotes;

  @Option(
      names = "--escape",
      paramLabel = "CHAR",
      description =
          "What stands before a quote inside quotes, such as Spark's backslash. Default: a second quote.")
  char escape = '"';

  @Option(
      names = "--encoding",
      paramLabel = "CHARSET",
      description = "The charset of text with no byte-order mark. Default: UTF-8.")
  String encoding = "UTF-8";

  FormatOptions options() {
    return new FormatOptions(charset(), delimiter, !noQuotes, escape, pattern);
  }

  /** Returns the name of the charset of text files. */
  String charset() {
    try {
      return Charset.forName(encoding).name();
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "--encoding: '%s' is not a charset, such as UTF-8 or windows-1252".formatted(encoding));
    }
  }

  /** One character, or a name for one that is hard to type. */
  static final class Delimiter implements ITypeConverter<Character> {
    @Override
    public Character convert(String text) {
      return switch (text) {
        case "tab", "\\t" -> '\t';
        case "space" -> ' ';
        case "\\001", "\\x01", "\\u0001", "^A" -> '\1';
        default -> {
          if (text.length() != 1) {
            throw new TypeConversionException(
                "'%s' is not one character, 'tab' or '^A'".formatted(text));
          }
          yield text.charAt(0);
        }
      };
    }
  }
}
