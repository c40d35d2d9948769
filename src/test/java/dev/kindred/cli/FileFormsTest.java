package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Files as people really have them give the right result, or a message with the cause and the fix.
 */
final class FileFormsTest extends CommandTest {
  private static final String SSHD =
      "Feb 27 10:00:00 box sshd[9]: Accepted publickey for ann from $A port 5000 ssh2\n";
  private static final String ACCESS_LOG =
      "$A - bob [02/Mar/2026:10:00:00 +0000] \"GET / HTTP/1.1\" 200 1 \"-\" \"a (b, c; d)\"\n";

  @ParameterizedTest
  @ValueSource(strings = {"", ON_JOBS + " -Dkindred.split.bytes=30"})
  void cellsThatWereCutShortSwallowNoRowsUnnoticed(String how) throws IOException {
    write(
        "in.csv",
        "user,ip,agent\ncy,$B,\"Mozil\ndee,$B,curl\neve,$B,\"Mozil\nann,$A,\nbob,$A,\"x\" \n");

    kindred("run ~/in.csv" + how).failed("line 2", "closing quote", "--escape");
    kindred("run ~/in.csv --max-bad-rows 2" + how).failed("line 2");
    assertThat(kindred("run ~/in.csv --max-bad-rows 3" + how).rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void quotesMayBeEscapedAsSparkDoes() throws IOException {
    write("in.csv", "user,ip,device\n\"a\\\"n\\\\\",$A,\"Tab 10\\\"\"\nb\\b,$A,\"8\\\",\"\n");

    kindred("run ~/in.csv").failed("--escape '\\'");
    kindred("run ~/in.csv --escape \\ -o ~/out.jsonl").succeeded();
    assertThat(read("out.jsonl")).contains("\"a\\\"n\\\\\"", "\"b\\\\b\"");
    kindred("run ~/in.csv --escape \\ --no-quotes").wasMisused("--escape");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "country,user_id,ip",
        "\ufeff\"Country\",\"User ID\",\"IP\"",
        "region,username,client_ip",
        "user_id,ip",
        "user_id,country,ip,login_status",
        "user_id;country;ip"
      })
  void aSecondHeaderWithOtherColumnsFailsWhateverIsAllowed(String header) throws IOException {
    write("in.csv", "user_id,country,ip\nann,DE,$A\n" + header + "\nFR,bob,$A\n");

    kindred("run ~/in.csv --max-bad-rows 9").failed("in.csv", "line 3", "second header");
  }

  @Test
  void aSecondHeaderIsFoundAmongKeysThatLookLikeNames() throws IOException {
    write("in.csv", "user,device\nann,laptop\nuser,phone\nDevice,User\nlaptop,bob\n");

    kindred("run ~/in.csv --key-column device").failed("line 4", "second header");
  }

  @ParameterizedTest
  @ValueSource(strings = {"user,ip,status,note", "\ufeffUser,IP,Status,Note", "user,ip,status"})
  void aSecondHeaderWithTheSameColumnsIsNoRow(String header) throws IOException {
    write("in.csv", "user,ip,status,note\nann,$A,ok,\n" + header + "\nbob,$A,ok\n");

    assertThat(kindred("run ~/in.csv").rows()).isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\t", ";", "|"})
  void junkInListsDoesNotHideTheDelimiter(String delimiter) throws IOException {
    write("in", "ann~$A,junk,192.0.2.1\nbob~192.0.2.2,junk,$A\ncy~$B\n".replace("~", delimiter));

    assertThat(kindred("run ~/in").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void joinedJsonLinesMayEachHaveAByteOrderMark() throws IOException {
    write("in", "\ufeff{\"user\":\"%s\",\"ip\":\"$A\"}\r\n".repeat(2).formatted("ann", "bob"));

    assertThat(kindred("run ~/in").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void aValueThatIsAColumnsNameMakesNoHeader() throws IOException {
    write("in.csv", "user,kind,ip\nann,user,$A\nbob,ip,$A\ncy,user,\ndee,user,$A\n");
    write("out.csv", "user,role\ndee,user\n");

    assertThat(kindred("run ~/in.csv --exclude-users ~/out.csv").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void aW3cLogMayChangeItsFields() throws IOException {
    write(
        "u_ex.log",
        """
        #Software: Microsoft Internet Information Services 10.0
        #Fields: date time cs-username c-ip cs(Referer)
        2026-03-01 10:00:00 ann $A "><script>
        2026-03-01 10:00:00 - $A -
        #Date: 2026-03-01 11:00:00
        #Fields: c-ip cs(User-Agent) cs-username
        $A "a browser" "bob"
        """);

    assertThat(kindred("run ~/u_ex.log --user-column cs-username --ip-column c-ip").rows())
        .isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @ValueSource(strings = {"username,ip\nbob,$A\n", "{\"username\":\"bob\",\"ip\":\"$A\"}\n"})
  void aTableBesideARawLogIsReadAsATable(String table) throws IOException {
    write("logs/auth.log", SSHD);
    write("logs/quiet.log", "Feb 27 10:00:00 box cron[9]: started, as usual\n");
    write("logs/app", table);

    assertThat(kindred("run ~/logs --pattern sshd").rows()).isEqualTo(ANN_AND_BOB);
    kindred("run ~/logs --pattern 'for (?<user>\\S+) from (?<ip>\\S+)'").failed("app", "--pattern");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bob,$A\n", ACCESS_LOG})
  void otherLoginsBesideARawLogAreNotDropped(String other) throws IOException {
    write("auth.log", SSHD);
    write("other", other);

    kindred("run ~/auth.log ~/other --pattern sshd").failed("other", "no line", "--pattern");
  }

  static Stream<Arguments> foreignFiles() {
    return Stream.of(
        arguments(SSHD, "--pattern sshd"),
        arguments("// export\n[{\"user\":\"ann\",\"ip\":\"$A\"}]", "line 1, the JSON is broken"),
        arguments(ACCESS_LOG, "--pattern access-log"),
        arguments(
            "10:00:00,123 INFO ann came from $A\n10:00:01,456 INFO up, and well\n", "--pattern"),
        arguments("-- dump\nINSERT INTO `t` VALUES ('ann','$A'),('bob','$A');\n", "SQL dump"),
        arguments("SET x = 1;\nCOPY t (user, ip) FROM stdin;\nann\t$A\n", "SQL dump"),
        arguments("SQLite format 3\0\20\0", "sqlite3 -csv"),
        arguments("PK\3\4\24\0\6\0", "as CSV"));
  }

  @ParameterizedTest
  @MethodSource("foreignFiles")
  void whatIsNoTableSaysHowToReadIt(String content, String advice) throws IOException {
    write("in", content);

    kindred("run ~/in").failed(advice);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t",
        "t/data",
        "t/data/day=1",
        "t/data/*/*.csv",
        "t/data/day=1/a.csv ~/t/data/day=1/b.csv"
      })
  void noFolderOfAnIcebergTableIsRead(String input) throws IOException {
    write("t/data/day=1/a.csv", "ann,$A\nbob,$A\n");
    write("t/data/day=1/b.csv", "cy,$A\n");
    write("t/metadata/00001-a.metadata.json", "{}");

    kindred("run ~/" + input).failed("Iceberg");
    assertThat(kindred("run ~/t/data/day=1/a.csv").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void aPipeInAFolderIsNotWaitedFor() throws IOException, InterruptedException {
    Path pipe = write("in/a.csv", "ann,$A\n").resolveSibling("b.csv");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();

    kindred("run ~/in").failed("b.csv", "pipe");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%sann,$A\nbob,$A\n",
        "%s\"ann\",\"$A\"\n\"bob\",\"$A\"\n",
        "%suser,ip\nann,$A\nbob,$A\n",
        "user,ip\nbob,$A\n%s\"ann\",$A\n",
        "%s{\"user\":\"ann\",\"ip\":\"$A\"}\n{\"user\":\"bob\",\"ip\":\"$A\"}\n",
        "user,ip\nann%s,$A\nbob,$A\n"
      })
  void nulsAroundAnIdAreDropped(String text) throws IOException {
    write("in.csv", text.formatted("\0".repeat(100_000)));

    assertThat(kindred("run ~/in.csv").rows()).isEqualTo(ANN_AND_BOB);
  }
}
