package dev.kindred.io.format;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A raw log. Each named group of a regex is a column, and other lines are not logins. */
record PatternFormat(TextEncoding encoding, String pattern) implements Format {
  // Whoever connects chooses the user name, and may put " from 192.0.2.1" or a whole forged line
  // in it. So these match from the start of the line, and sshd's takes the last address.
  private static final Map<String, String> BUILT_IN =
      Map.of(
          "sshd",
          "^(?:(?<time>[A-Z][a-z]{2} [ \\d]?\\d \\d\\d:\\d\\d:\\d\\d|\\d{4}-\\S++) )?"
              + "(?:(?:[^\\s:\\[]++ ){0,2}sshd[\\w-]*+(?:\\[\\d++\\])?: )?"
              + "(?:message repeated \\d++ times: \\[ )?"
              + "(?<status>Accepted|Failed|Invalid user)"
              + "(?:(?<=user)| \\S++ for(?: invalid user)?)"
              + " (?<user>.*) from (?<ip>[^\\s\\]]++)(?: port \\d|\\]?\\s*$)",
          "access-log",
          "^(?:[\\w.-]++:\\d++ (?=\\S++ \\S++ [^\\[]))?(?<ip>\\S++) \\S++ (?:\"\"|(?<user>.+?))"
              + " \\[(?<time>[^\\]]++)\\] \"(?:[^\"\\\\]++|\\\\.)*+\" (?<status>\\d{3})");

  private static final Pattern GROUP = Pattern.compile("\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>");

  /** Fails if this is neither a built-in pattern's name nor a regex with the needed groups. */
  static void check(String pattern) {
    try {
      Pattern.compile(regex(pattern));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException("--pattern is not a regex: " + e.getDescription(), e);
    }
    if (!groups(pattern).containsAll(List.of("user", "ip"))) {
      throw new IllegalArgumentException(
          "--pattern takes sshd, access-log, or a regex with (?<user>...) and (?<ip>...)");
    }
  }

  Survey survey() {
    return Survey.declared(this, groups(pattern));
  }

  @Override
  public String name() {
    return "raw log";
  }

  @Override
  public RowReader open(Extent extent, List<String> wanted) throws IOException {
    Matcher matcher = Pattern.compile(regex(pattern), Pattern.DOTALL).matcher("");
    return new LineReader(extent, encoding) {
      @Override
      void parse(char[] text, int from, int length, Row row) {
        if (!matcher.reset(new String(text, from, length)).find()) {
          row.setNotALogin();
          return;
        }
        for (int slot = 0; slot < wanted.size(); slot++) {
          int start = matcher.start(wanted.get(slot));
          if (start >= 0) {
            row.add(slot, text, from + start, matcher.end(wanted.get(slot)) - start);
          }
        }
      }
    };
  }

  @Override
  public boolean isSplittable() {
    return encoding.isAsciiCompatible();
  }

  @Override
  public boolean spellsOutNull() {
    return true;
  }

  @Override
  public double density() {
    return 0.5;
  }

  private static String regex(String pattern) {
    return BUILT_IN.getOrDefault(pattern, pattern);
  }

  private static List<String> groups(String pattern) {
    return GROUP.matcher(regex(pattern)).results().map(group -> group.group(1)).toList();
  }
}
