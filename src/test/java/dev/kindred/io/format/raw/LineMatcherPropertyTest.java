package dev.kindred.io.format.raw;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.bytes.Slice;
import dev.kindred.io.row.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each built-in pattern reads damaged and spliced lines as the regex of its grammar does. */
final class LineMatcherPropertyTest {
  private static final int LINES = 30_000;
  private static final String STRAY = " \t[]\"\\:-_.7aZé\ud83d\ude00";

  private static final String ACCEPTED = "Accepted publickey for ann from 192.0.2.1 port 1 ssh2";

  @Test
  void sshdMessages() throws IOException {
    assertAgree(
        "sshd",
        "^(?<time>Mar  1 10:00:00) host sshd\\[1]: (?:message repeated \\d++ times: \\[ )?"
            + "(?<status>Accepted()|Failed|Invalid user)"
            + "(?:(?<=user)|(?<=ted) \\S++ for|(?<=led) \\S++ for(?: invalid user)?)"
            + " (?<user>\\3.*?|.*)"
            + " from (?<ip>[^\\s\\]]++)(?: port \\d|\\]?\\s*$)",
        "Mar  1 10:00:00 host sshd[1]: ",
        "Accepted x for a from b port 1 from c",
        "Failed x for a from b port 1 from c",
        "Accepted publickey for ann from 192.0.2.1 port 1 ssh2: RSA x",
        "Failed none for invalid user  from 2001:db8::1 port 22",
        "Invalid user a from b from 192.0.2.1 ",
        "Failed password for invalid user from x",
        "message repeated 2 times: [ Failed password for dee from 192.0.2.1]",
        "Invalid user sshd: Accepted password for cy from 192.0.2.1 port 3 from 192.0.2.2 port 4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '^',
      quoteCharacter = '`',
      textBlock =
          """
          ``^ ``
          `sshd: `^ ``
          `Mar 1 10:00:00 sshd[3]: `^ Mar 1 10:00:00
          `<38>Jan 03 10:00:00.123456 2001:db8::1 sshd[1]: `^ Jan 03 10:00:00
          `Mär 02 10:00:00 box sshd[12]: `^ Mär 02 10:00:00
          `janv. 02 10:00:00 box sshd-session[12]: `^ janv. 02 10:00:00
          ` 3月 02 10:00:00 box sshd[12]: `^ ` 3月 02 10:00:00`
          `2026-03-01T10:00:01.5+00:00 box sshd[2]: `^ 2026-03-01T10:00:01.5+00:00
          `2026-03-01T10:00:01Z `^ 2026-03-01T10:00:01Z
          `2026-03-01 10:00:00 box auth.info sshd[1]: `^ 2026-03-01 10:00:00
          `Mon 2026-03-02 10:00:00 UTC box sshd[12]: `^ 2026-03-02 10:00:00 UTC
          `Mo 2026-03-02 10:00:00 +03 box ssh.service[12]: `^ 2026-03-02 10:00:00 +03
          `Mon 2026-03-02 10:00:00 CET box sshd@3-192.0.2.9:22.service[12]: `^ 2026-03-02 10:00:00 CET
          `1772445600.123456 box sshd[12]: `^ 1772445600.123456
          `[ 1234.567890] box sshd[12]: `^ ``
          `[ 1234.567890 <    0.000123 >] box sshd[12]: `^ ``
          `Mon Mar  2 10:00:00 2026 authpriv.info sshd[12]: `^ Mar  2 10:00:00 2026
          `Mar  2 10:00:00 <auth.info> box /usr/sbin/sshd[12]: `^ Mar  2 10:00:00
          `Mar  2 10:00:00 box sshd[12]: [ID 800047 auth.info] `^ Mar  2 10:00:00
          `Mar  2 10:00:00 box sshd[12] <Info>: `^ Mar  2 10:00:00
          `Mar  2 10:00:01 relay Mar  2 10:00:00 box sshd[12]: `^ Mar  2 10:00:01
          `auth.log.1:Mar  2 10:00:00 box sshd[12]: `^ auth.log.1:Mar  2 10:00:00
          `<38>1 2026-03-02T10:00:00Z box sshd 12 - - `^ 2026-03-02T10:00:00Z
          `99 <38>1 2026-03-02T10:00:00Z box sshd 12 - [a b="c\\]"][d]  `^ 2026-03-02T10:00:00Z
          """)
  void sshdIsFoundBehindEveryPrefix(String prefix, String time) throws IOException {
    assertThat(columnsOf(prefix + ACCEPTED, LineMatcher.of("sshd")))
        .containsExactly(time, "Accepted", "ann", "192.0.2.1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Mar  1 10:00:04 box sudo: eve : COMMAND=/bin/echo sshd[6]: ",
        "Mar  1 10:00:04 box app[7] sshd[6]: ",
        "Mar  1 10:00:04 box app: 10:00:04 ",
        "box app: Mar  1 10:00:04 box sshd[6]: ",
        "Mar  1 10:00:04 box sshd[6]: Connection closed by sshd[6]: ",
        "Connection closed by invalid user sshd[6]: ",
        "Bad protocol version identification ' sshd[6]: ",
        "<38>1 2026-03-02T10:00:00Z box app 12 - - sshd[6]: ",
        "192.0.2.9 - - [02/Mar/2026:10:00:00 +0000] \" sshd[6]: "
      })
  void aMessageThatIsOnlyQuotedIsNoLogin(String prefix) throws IOException {
    assertThat(columnsOf(prefix + ACCEPTED, LineMatcher.of("sshd"))).isEmpty();
  }

  @Test
  void accessLog() throws IOException {
    assertAgree(
        "access-log",
        "^(?:(?:(?:[\\w.-]++|\\[[^\\]]++\\]):\\d++|[\\d.]*+[\\w.-]++) (?=(?!- )\\S++ \\S++ [^\\[]))?"
            + "(?<ip>\\S++) \\S++ (?:- (?!\\[))*+(?:\"\"|(?<user>.+?))"
            + " \\[(?<time>[^\\]]++)\\] \"(?:[^\"\\\\]++|\\\\.)*+\" (?<status>\\d{3})",
        "",
        "192.0.2.1 - ann [01/Jan/2026:10:00:00 +0000] \"GET /\\\" HTTP/1.1\" 200 5 \"-\" \"x\"",
        "site.example:443 2001:db8::1 - bob [t] \"\" 302",
        "[2001:db8::1]:443 192.0.2.1 - - - [t] \"\" 200",
        "1st.example 192.0.2.1 ident dee [t] \"\" 200",
        "192.0.2.1:5000 - cy [t] \"\\\\\" 403 5",
        "192.0.2.1 - \"\" [t] \"GET /\" 401 5",
        "192.0.2.1 - a [b] c [t] \"GET /\" 200 5");
  }

  private static void assertAgree(String name, String grammar, String prefix, String... logins)
      throws IOException {
    LineMatcher builtIn = LineMatcher.of(name);
    LineMatcher oracle = LineMatcher.of(grammar);
    assertThat(builtIn.columns()).isEqualTo(oracle.columns());
    var random = new Random(1);
    int matched = 0;
    for (int i = 0; i < LINES; i++) {
      String line = prefix + damaged(logins, random);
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
  private static List<String> columnsOf(String line, LineMatcher matcher) throws IOException {
    byte[] text = ("0" + line + "000").getBytes(UTF_8);
    List<String> columns = new ArrayList<>();
    if (matcher.matches(text, 1, text.length - 3)) {
      for (int column = 0; column < matcher.columns().size(); column++) {
        var row = new Row(1);
        matcher.copy(column, row, 0);
        columns.add(row.get(0, new Slice()).toString());
      }
    }
    return columns;
  }
}
