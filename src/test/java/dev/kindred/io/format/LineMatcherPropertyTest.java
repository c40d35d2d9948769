package dev.kindred.io.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each built-in pattern reads damaged and spliced lines as the regex of its grammar does. */
final class LineMatcherPropertyTest {
  private static final int LINES = 30_000;
  private static final String STRAY = " \t[]\"\\:-_.7aZé\ud83d\ude00";

  @Test
  void sshd() {
    assertAgree(
        "sshd",
        "^(?:<\\d++>)?+(?:(?<time>[A-Z][a-z]{2} [ \\d]?\\d \\d\\d:\\d\\d:\\d\\d"
            + "|\\d{4}-(?:\\d\\d-\\d\\d \\d\\d:)?+\\S++)(?:\\.\\d++)? )?+"
            + "(?:(?:[^\\s\\[]++(?<!:) ){0,2}sshd[\\w-]*+(?:\\[\\d++\\])?: )??"
            + "(?:message repeated \\d++ times: \\[ )?"
            + "(?<status>Accepted()|Failed|Invalid user)"
            + "(?:(?<=user)|(?<=ted) \\S++ for|(?<=led) \\S++ for(?: invalid user)?)"
            + " (?<user>\\3.*?|.*)"
            + " from (?<ip>[^\\s\\]]++)(?: port \\d|\\]?\\s*$)",
        "<38>Jan 03 10:00:00.123456 2001:db8::1 sshd[1]: Accepted x for a from b port 1 from c",
        "2026-03-01 10:00:00 host sshd[1]: Failed x for a from b port 1 from c",
        "Mar  1 10:00:00 host sshd[1]: Accepted publickey for ann from 192.0.2.1 port 1 ssh2: RSA x",
        "Mar 11 10:00:00 a b sshd: Failed none for invalid user  from 2001:db8::1 port 22",
        "Mar 1 10:00:00 sshd[3]: Invalid user a from b from 192.0.2.1 ",
        "2026-03-01T10:00:01.5+00:00 host sshd-session[2]: Failed password for invalid user from x",
        "host sshd[5]: message repeated 2 times: [ Failed password for dee from 192.0.2.1]",
        "Invalid user sshd: Accepted password for cy from 192.0.2.1 port 3 from 192.0.2.2 port 4");
  }

  @Test
  void accessLog() {
    assertAgree(
        "access-log",
        "^(?:(?:(?:[\\w.-]++|\\[[^\\]]++\\]):\\d++|[\\d.]*+[\\w.-]++) (?=(?!- )\\S++ \\S++ [^\\[]))?"
            + "(?<ip>\\S++) \\S++ (?:- (?!\\[))*+(?:\"\"|(?<user>.+?))"
            + " \\[(?<time>[^\\]]++)\\] \"(?:[^\"\\\\]++|\\\\.)*+\" (?<status>\\d{3})",
        "192.0.2.1 - ann [01/Jan/2026:10:00:00 +0000] \"GET /\\\" HTTP/1.1\" 200 5 \"-\" \"x\"",
        "site.example:443 2001:db8::1 - bob [t] \"\" 302",
        "[2001:db8::1]:443 192.0.2.1 - - - [t] \"\" 200",
        "1st.example 192.0.2.1 ident dee [t] \"\" 200",
        "192.0.2.1:5000 - cy [t] \"\\\\\" 403 5",
        "192.0.2.1 - \"\" [t] \"GET /\" 401 5",
        "192.0.2.1 - a [b] c [t] \"GET /\" 200 5");
  }

  private static void assertAgree(String name, String grammar, String... logins) {
    LineMatcher builtIn = LineMatcher.of(name);
    LineMatcher oracle = LineMatcher.of(grammar);
    assertThat(builtIn.columns()).isEqualTo(oracle.columns());
    var random = new Random(1);
    int matched = 0;
    for (int i = 0; i < LINES; i++) {
      String line = damaged(logins, random);
      List<String> expected = columnsOf(line, oracle);
      assertThat(columnsOf(line, builtIn)).as("%s", line).isEqualTo(expected);
      matched += expected.isEmpty() ? 0 : 1;
    }
    assertThat(matched).isBetween(LINES / 4, LINES * 3 / 4);
  }

  private static String damaged(String[] logins, Random random) {
    var line = new StringBuilder(logins[random.nextInt(logins.length)]);
    for (int edits = random.nextInt(4); edits > 0; edits--) {
      int at = random.nextInt(line.length() + 1);
      String source = random.nextBoolean() ? STRAY : logins[random.nextInt(logins.length)];
      int from = random.nextInt(source.length());
      int to = Math.min(from + someLength(random), source.length());
      line.replace(at, at + someLength(random), source.substring(from, to));
    }
    return line.toString();
  }

  private static int someLength(Random random) {
    return random.nextInt(random.nextBoolean() ? 2 : 30);
  }

  /** The line lies between digits, which would complete it for a matcher that read past its end. */
  private static List<String> columnsOf(String line, LineMatcher matcher) {
    String text = "0" + line + "000";
    return matcher.matches(text.toCharArray(), 1, 1 + line.length())
        ? IntStream.range(0, matcher.columns().size())
            .mapToObj(column -> text.substring(matcher.start(column), matcher.end(column)))
            .toList()
        : List.of();
  }
}
