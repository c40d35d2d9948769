package dev.kindred.io.format.raw;

import dev.kindred.io.row.Row;
import dev.kindred.io.row.Utf8;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A line in which a user's regex is found. Each named group is a column. */
final class RegexLine implements LineMatcher {
  private static final Pattern GROUP = Pattern.compile("\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>");

  private final Matcher matcher;
  private final List<String> groups;
  private @Nullable String fault;

  RegexLine(String regex) {
    try {
      matcher = Pattern.compile(regex, Pattern.DOTALL).matcher("");
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException("--pattern is not a regex: " + e.getDescription(), e);
    }
    groups = GROUP.matcher(regex).results().map(group -> group.group(1)).toList();
    if (!groups.containsAll(List.of("user", "ip"))) {
      throw new IllegalArgumentException(
          "--pattern takes sshd, access-log, or a regex with (?<user>...) and (?<ip>...)");
    }
  }

  @Override
  public List<String> columns() {
    return groups;
  }

  @Override
  public boolean matches(byte[] text, int from, int to) throws IOException {
    fault = null;
    try {
      return matcher.reset(Utf8.decode(text, from, to)).find();
    } catch (StackOverflowError e) { // Java recurses for each turn of a repeated group.
      fault = "a group of --pattern repeats too often on it. Make that possessive, as in (?:a|b)*+";
      return false;
    }
  }

  @Override
  public @Nullable String fault() {
    return fault;
  }

  @Override
  public void copy(int column, Row row, int slot) {
    row.add(slot, Objects.requireNonNullElse(matcher.group(groups.get(column)), ""));
  }
}
