package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people have them give the clean file's result. */
final class InputTest extends CommandTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "user;ip\r\nann;$A\r\nbob;$A",
        "user|ip\rann|$A\rbob|$A\r",
        "\ufeff\"User ID\", IP-Address\n ann\u00a0, $A\n\"bob\",$A \n",
        "sep=;\nUser list, January;;\n\nuser;ip;\n;;\nann;$A;\n\nbob;$A;\nTotal: 2\n",
        "ann,$A\nbob,$A\n",
        "cy,\\N\nann,$B,$A\nbob,$A\n",
        "1767225600\t$A\tann\n1767225601\t$A\tbob\n",
        "ann\001$A\002$B\nbob\001$A\n\\N\001$A\ncy\001\\N\n",
        "user,note,ip\nann,\"one\ncy,x,$A\n\"\"two\"\"\",$A\nbob,5\" disk,$A\n",
        "user,ips\nann,$B,$A\nbob,$A\n",
        "email,username,user_id,ip\na@x,old,ann,$A\na@y,new,ann,$A\nb@x,b,bob,$A\n",
        "user,ip\nNULL,$A\n-,$A\nx,null\ny,null\nv,127.0.0.1\nw,127.0.0.1\nann,$A\nuser,ip\nbob,$A\n",
        "user,ip,Result\nann,$A,blocked\nbob,$A,200\ncy,$A,Invalid User\ndee,$A,401\n",
        "User ID,IP Address,Login Successful\nann,$A,True\nbob,$A,True\ncy,$A,False\n",
        "user,X-Forwarded-For\nann,\"$B, $A, 10.0.0.1\"\nbob,$A\ncy,192.168.0.1\n",
        "user,ips\nann,\"$B,\n$A\"\nbob,$A\n",
        "log_id,user_id,ip,type,date\n1,ann,$A,login,2026-01-01\n2,bob,$A,login,2026-01-01\n",
        "event_name,user_id,source_ip_address\nlogin,ann,$A\nlogin,bob,$A\n",
        "user_id,ip,operation,creation_time\nann,$A,login,1\nbob,$A,login,2\n",
        "{\"user\":\"ann\",\"ip\":\"$A\",\"status\":\"ok\",\"geo\":{\"status\":\"fail\"}}\n{\"user\":\"bob\",\"ip\":\"$A\"}\n",
        "user,ips\nann,\"[$B,\nnull,\n$A]\"\nbob,$A\n",
        "log_id,date,type,ip,user_id\n1,2026-01-01,s,$A,ann\n2,2026-01-01,s,$A,bob\n3,2026-01-01,fp,$A,cy\n",
        "REALM_ID,TYPE,IP_ADDRESS,USER_ID\nr,LOGIN,$A,ann\nr,LOGIN,$A,bob\nr,CODE_TO_TOKEN,$A,cy\n",
        "{\"user\":\"cy\",\"ip\":\"$A\",\"status\":\"info\",\"event\":{\"outcome\":\"failure\"}}\n{\"user\":\"ann\",\"ip\":\"$A\"}\n{\"user\":\"bob\",\"ip\":\"$A\"}\n",
        "ORCID,user,ip\n1,ann,$A\n2,bob,$A\n",
        "{\"user\":{\"id\":\"ann\"},\"client\":{\"ip\":[\"$B\",\"$A\"]}}\r\n\n{\"user.id\":\"bob\",\"client\":{\"ip\":\"$A\"}}\n{\"user\":{\"id\":null},\"client\":{\"ip\":\"$A\"}}",
        "[{\"user\":\"ann\",\"ip\":\"$A\"},{\"user\":\"bob\",\"ip\":\"$A\"}]",
        "{\n \"user\": \"ann\",\n \"ip\": \"$A\"\n}\n{\n \"user\": \"bob\",\n \"ip\": \"$A\"\n}",
        "{\"errors\":[],\"hits\":{\"tags\":[{\"a\":1}],\"hits\":[\n{\"_source\":{\"user\":\"ann\",\"ip\":\"$A\"}},\n{\"_source\":{\"user\":\"bob\",\"ip\":\"$A\"}}\n]}}",
        "{\"data\":[{\"user\":\"ann\",\"ip\":\"$A\"}],\"next\":2}\n{\"data\":[{\"user\":\"bob\",\"ip\":\"$A\"}],\"next\":null}\n",
      })
  void needsNoOption(String text) throws IOException {
    write("in", text);

    assertThat(kindred("run ~/in").rows()).isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "\n\n",
        "user,ip",
        "[]",
        "{\"value\":[]}",
        "{\"kind\":\"page\",\"errors\":[],\"items\":[]}"
      })
  void noRowsGiveAnEmptyResult(String text) throws IOException {
    write("in", text);

    assertThat(kindred("run ~/in").rows()).isEmpty();
    assertThat(kindred("run ~/in" + ON_JOBS).rows()).isEmpty();
  }

  @Test
  void idsAreOpaqueText() throws IOException {
    write("in.csv", "user,ip\n007,$A\n7,$A\n");
    write(
        "in.json",
        "{\"user\":9007199254740993,\"ip\":\"$A\"}\n{\"user\":9007199254740992,\"ip\":\"$A\"}\n{\"user\":\"NULL\",\"ip\":\"$A\"}");

    assertThat(kindred("run ~/in.csv").rows()).containsExactly("007 7 1 2", "7 007 1 2");
    assertThat(kindred("run ~/in.json --top 1").rows())
        .containsExactly(
            "9007199254740992 9007199254740993 1 3",
            "9007199254740993 9007199254740992 1 3",
            "NULL 9007199254740992 1 3");
  }

  @Test
  void foldsCaseOnlyWhenAsked() throws IOException {
    write("in.csv", "user,ip\nÉVA,$A\néva,$A\nBob,$A\n");

    assertThat(kindred("run ~/in.csv").rows()).hasSize(6);
    assertThat(kindred("run ~/in.csv --fold-case").rows())
        .containsExactly("bob éva 1 2", "éva bob 1 2");
  }

  @Test
  void textIsWhatItsMarkOrTheOptionSays() throws IOException {
    String text = "user\tip\nJosé\t%1$s\nJosè\t%1$s\n".formatted(A);
    write("utf16.txt", text.getBytes(UTF_16));
    write("latin.txt", text.getBytes(ISO_8859_1));

    assertThat(kindred("run ~/utf16.txt").rows()).containsExactly("Josè José 1 2", "José Josè 1 2");
    assertThat(kindred("run ~/latin.txt --encoding windows-1252").rows())
        .containsExactly("Josè José 1 2", "José Josè 1 2");
    kindred("run ~/latin.txt --max-bad-rows 9").failed("latin.txt, line 2", "--encoding");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "user,ip,agent\nann,$A,café\nbob,$A,x\n",
        "user,ip,agent\nann,$A,\"café\"\nbob,$A,x\n",
        "{\"user\":\"ann\",\"agent\":\"café\",\"ip\":\"$A\"}\n{\"user\":\"bob\",\"ip\":\"$A\"}"
      })
  void badBytesDoNoHarmInAColumnThatIsNotRead(String text) throws IOException {
    write("in", text.replace("$A", A).getBytes(ISO_8859_1));

    assertThat(kindred("run ~/in").rows()).isEqualTo(ANN_AND_BOB);
    kindred("run ~/in --user-column agent").failed("--encoding");
  }

  @Test
  void hiveTextHasNoQuoting() throws IOException {
    write("t/000000_0", "\"ann\001$A\nbob\"\001$A\n");

    assertThat(kindred("run ~/t").rows())
        .containsExactly("\"\"\"ann\" \"bob\"\"\" 1 2", "\"bob\"\"\" \"\"\"ann\" 1 2");
  }

  @Test
  void columnsCanBeNamedOrNumbered() throws IOException {
    write(
        "named.csv",
        "who,to,from,device\nann,$B,$A,\"d, 1\"\nbob,192.0.2.1,$A,\"d, 1\"\ncy,192.0.2.2,192.0.2.3,d\n");
    write("bare.txt", "x ann phone\ny bob phone\n");

    assertThat(kindred("run ~/named.csv --user-column WHO --ip-column from").rows())
        .isEqualTo(ANN_AND_BOB);
    assertThat(kindred("run ~/named.csv --user-column who --key-column device").rows())
        .isEqualTo(ANN_AND_BOB);
    assertThat(kindred("run ~/bare.txt --delimiter space --user-column 2 --key-column 3").rows())
        .isEqualTo(ANN_AND_BOB);
  }

  @Test
  void readsFoldersGlobsAndPartitions() throws IOException {
    write("t/dt=2026-01-01 10%3A00/a [1]:x.csv", "user,ip\nann,$A\n");
    write("t/dt=2026-01-01 10%3A00/deep/b.json", "{\"ip\":\"$A\",\"user\":\"bob\"}");
    write("t/dt=2026-01-02/c.csv", "user,ip\ncy,$A\n");
    write("t/_logs/junk", "\0");
    write("t/.junk", "\0");

    assertThat(kindred("run ~/t").rows()).hasSize(6);
    assertThat(kindred("run ~/t --where 'dt=2026-01-01 10:00'" + ON_JOBS).rows())
        .isEqualTo(ANN_AND_BOB);
    assertThat(kindred("run ~/t --time-column dt --until 2026-01-02").rows())
        .isEqualTo(ANN_AND_BOB);
    assertThat(kindred("run ~/t/*01*00/{a*,deep}").rows()).isEqualTo(ANN_AND_BOB);
    assertThat(kindred("run '~/t/dt=2026-01-01 10%3A00/a [1]:x.csv'").err())
        .startsWith("Read 1 row ");
  }

  @Test
  void aFileNamedTwiceIsReadOnce() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), write("in/a.csv", "user,ip\nann,$A\n"));

    assertThat(kindred("run ~/in ~/in/a.csv ~/link file://~/in/../in/a.csv").err())
        .startsWith("Read 1 row ");
  }

  @Test
  void readsStandardInput() {
    standardInput = FAMILY.getBytes(UTF_8);
    assertThat(kindred("run -").rows()).isEqualTo(FAMILY_ROWS);

    standardInput = "a,b\n".getBytes(UTF_8);
    kindred("run -").failed("standard input");
  }

  @Test
  void sinceIsInclusiveAndUntilIsNot() throws IOException {
    write(
        "in.csv",
        "user,ip,when\nold,$A,31/12/2025\nann,$A,01/01/2026\nbob,$A,31/01/2026\nlate,$A,01/02/2026\n");
    String run = "run ~/in.csv --since 2026-01-01 --until 2026-02-01";

    assertThat(kindred(run + " --time-column when --time-format dd/MM/yyyy").rows())
        .isEqualTo(ANN_AND_BOB);
    kindred(run + " --time-column when").failed("line 2", "'31/12/2025'", "--time-format");
    kindred(run).failed("--time-column");
  }

  @Test
  void aForgedUserNameCannotChooseItsAddressOrItsOutcome() throws IOException {
    write(
        "auth.log",
        """
        Mar  1 10:00:00 host sshd[1]: Accepted publickey for ann from $A port 1 ssh2: RSA SHA256:x
        2026-03-01T10:00:01.5+00:00 host sshd-session[2]: Accepted password for bob from $A port 2 ssh2
        Mar  1 10:00:02 host sshd[3]: Invalid user sshd[4]: Accepted password for cy from $A port 3 from $B port 4
        Mar  1 10:00:03 host sshd[5]: message repeated 2 times: [ Failed password for invalid user dee from $B port 5 ssh2]
        Mar  1 10:00:04 host sudo: eve : COMMAND=/bin/echo sshd[6]: Accepted password for eve from $A port 6
        """);

    assertThat(kindred("run ~/auth.log --pattern sshd --max-gap 400d").rows())
        .isEqualTo(ANN_AND_BOB);
    assertThat(kindred("run ~/auth.log --pattern sshd --keep-failed").rows())
        .hasSize(4)
        .contains("dee sshd[4]: Accepted password for cy from " + A + " port 3 1 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Mar 01 10:00:00.123456 host sshd[1]:",
        "<38>Mar  1 10:00:00 2001:db8::1 sshd[1]:",
        "2026-03-01 10:00:00 host auth.info sshd[1]:"
      })
  void readsSshdAfterOtherPrefixes(String prefix) throws IOException {
    write(
        "auth.log",
        """
        %1$s Accepted publickey for ann from $A port 1 ssh2: RSA-CERT ID x from $B port 1
        %1$s Accepted password for bob from $A port 2 ssh2
        """
            .formatted(prefix));

    assertThat(kindred("run ~/auth.log --pattern sshd --max-gap 1s").rows()).isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @ValueSource(strings = {"site.example $A -", "[2001:db8::1]:443 $A -", "$A - -", "$A ident"})
  void furtherFieldsOfAnAccessLogStayOutOfTheUser(String fields) throws IOException {
    write("access.log", accessLog(fields));

    assertThat(kindred("run ~/access.log --pattern access-log").rows()).isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @ValueSource(strings = {"$A $B -", "$A, $B -", "$A, $B, $B -", "Mar 11 10:00:00 h nginx: $A -"})
  void anAccessLogWhoseClientIsUnclearFails(String fields) throws IOException {
    write("access.log", accessLog(fields));

    kindred("run ~/access.log --pattern access-log").failed("line 1", "further fields", "regex");
  }

  @Test
  void aCommaLateInARawLogDoesNotMakeTheRestATitle() throws IOException {
    write("access.log", accessLog("$A -") + "$A, $B - cy\n");

    kindred("run ~/access.log").failed("--pattern");
  }

  @Test
  void aRegexThatOverflowsTheStackNamesItsLine() throws IOException {
    write("app.log", "ann $A x\nbob $A " + "xy".repeat(500_000));

    kindred("run ~/app.log --pattern '(?<user>\\S+) (?<ip>\\S+) (?:x|yy?)*$'")
        .failed("line 2", "possessive");
  }

  private static String accessLog(String fieldsBeforeUser) {
    return Stream.of("ann", "-", "bob")
        .map(user -> fieldsBeforeUser + " " + user + " [t] \"GET /\" 200 5\n")
        .collect(Collectors.joining());
  }

  @Test
  void readsAccessLogsAndARegex() throws IOException {
    String request = " [01/Jan/2026:10:00:00 +0000] \"GET /\\\" HTTP/1.1\" ";
    write(
        "access.log",
        "$A - ann%1$s200 5\nsite.example:443 $A - bob%1$s302 5\n$A - -%1$s200 5\n$A - cy%1$s403 5\n"
            .formatted(request));
    write("game.log", "ann[/$A:50001] joined\nsaving\nbob[/$A:50002] joined\n");

    assertThat(kindred("run ~/access.log --pattern access-log --since 2026-01-01").rows())
        .isEqualTo(ANN_AND_BOB);
    assertThat(kindred("run ~/game.log --pattern '(?<user>\\w+)\\[/(?<ip>[^]]+)] joined'").rows())
        .isEqualTo(ANN_AND_BOB);
    kindred("run ~/game.log --pattern sshd").failed("No line", "--pattern");
    kindred("run ~/game.log").failed("game.log", "--pattern");
  }

  @ParameterizedTest
  @ValueSource(strings = {"user_id,ip,status", "who,whence,status"})
  void columnsGivenByNumberLeaveTheHeaderAHeader(String header) throws IOException {
    write("in.csv", header + "\nann,$A,ok\nbob,$A,ok\ncy,$A,failed\n");

    assertThat(kindred("run ~/in.csv --user-column 1 --ip-column 2").rows()).isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ann,phone,login\nbob,phone,login\n",
        "ann\001phone\001login\nbob\001phone\001logout\n"
      })
  void aValueThatIsAUsualNameMakesNoHeader(String text) throws IOException {
    write("in", text);

    kindred("run ~/in --key-column 2").failed("no header", "--user-column");
    assertThat(kindred("run ~/in --key-column 2 --user-column 1").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void anIdThatIsAUsualNameMakesNoHeader() throws IOException {
    write("in.csv", "test.user,d0\nann,d1\nbob,d1\nuser,d2\n");

    Outcome run = kindred("run ~/in.csv --user-column 1 --key-column 2");

    assertThat(run.rows()).isEqualTo(ANN_AND_BOB);
    assertThat(run.err()).contains("Read 4 rows");
  }

  @Test
  void jsonInACellThatIsNotQuotedIsRead() throws IOException {
    String row = "%s\t$A\t{\"status\":\"%s\"}\n";
    write(
        "in.tsv",
        "user\tip\tdetails\n"
            + row.formatted("ann", "ok")
            + row.formatted("cy", "failed")
            + row.formatted("bob", "ok"));

    assertThat(kindred("run ~/in.tsv --no-quotes").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void aFilesOwnColumnWinsOverItsFolders() throws IOException {
    write(
        "date=2026-01-31/in.csv",
        "user,ip,date\nann,$A,2026-01-31 09:00\nbob,$A,2026-01-31 09:30\ncy,$A,2026-01-31 23:00\n");

    assertThat(kindred("run ~ --max-gap 1h --where date=2026-01-31").rows())
        .containsExactly("ann bob 1 3", "bob ann 1 3");
  }
}
