package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which columns link users, and what counts as a key in them. */
final class KeyColumnsTest extends CommandTest {
  @Test
  void ipColumnsAreOneKindAndOtherKindsNeverMatchEachOther() throws IOException {
    write("in.csv", "user,ip,regip,device,card\nann,$B,$A,k1,k2\nbob,$A,,k1,k3\ncy,,,k2,$A\n");

    assertThat(
            kindred(
                    "run ~/in.csv --ip-column ip --ip-column regip --key-column device --key-column card")
                .rows())
        .containsExactly("ann bob 2 2", "bob ann 2 2");
    kindred("run ~/in.csv").failed("--ip-column ip --ip-column regip");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--all-keys", "--key-column card_hash --key-column device_id --ip-column ip"})
  void filesMaySpellOrderOrLackTheColumnsOfAKind(String options) throws IOException {
    write("in/1.csv", "user,ip,device_id\nann,$A,d1\ncy,$B,c1\n");
    write("in/2.csv", "Card Hash,DeviceID,user\nc1,d1,bob\n");
    write("in/3.json", "{\"user\":\"ann\",\"cardHash\":\"c1\"}");

    Outcome run = kindred("run ~/in " + options);

    assertThat(run.rows()).containsExactly("ann bob 2 2", "bob ann 2 2");
    assertThat(run.err()).contains("Linked users by ip, ", "device_id");
  }

  @Test
  void aNamedColumnThatNoFileHasIsAnError() throws IOException {
    write("in.csv", "user,ip,device_id\nann,$A,d1\n");

    kindred("run ~/in.csv --ip-column ip --key-column devise_id").failed("no column 'devise_id'");

    write("in.json", "{\"user\":\"ann\",\"ip\":\"$A\",\"device_id\":\"d1\"}");
    kindred("run ~/in.json --ip-column ip --key-column devise_id").failed("field 'devise_id'");
  }

  @ParameterizedTest
  @CsvSource({
    "hwid, x1",
    "cookie_id, x1",
    "payment_id, x1",
    "browserFingerprint, x1",
    "phone, +1 555 0100",
    "card_token, x1",
    "device, 9f2c",
    "idfa, x1",
    "phone_hash, x1",
    "visitor_id, x1",
    "last_sign_in_ip, $A",
    "ip_at_signup, $A",
    "createdIp, $A",
    "Player's IP, $A",
    "imei_hash, x1",
    "hwid2, x1",
    "phone_num, 5550100",
    "trusted_device_id, x1",
    "card_id, x1",
    "mac_address, x1",
    "verified_phone, 5550100",
    "bank_account_number, x1"
  })
  void linksByAColumnWithAUsualName(String column, String value) throws IOException {
    write(
        "in.csv",
        "user,ip,%1$s\nann,192.0.2.1,%2$s\nbob,192.0.2.2,%2$s\n".formatted(column, value));

    assertThat(kindred("run ~/in.csv --all-keys").rows()).isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @CsvSource({
    "device_type, x1",
    "card_brand, x1",
    "card_last4, 1234",
    "user_agent, x1",
    "phone_verified, y1",
    "num_devices, 12",
    "span_id, x1",
    "card_number, **** 4242",
    "automobile_id, x1",
    "instrument_id, AAPL",
    "payment_method_id, 2",
    "driver_phone, 5550100",
    "beneficiary_iban, x1",
    "opponent_ip, $A",
    "banned_by_ip, $A",
    "atm_ip, $A",
    "has_phone, x1",
    "device, iPhone 15",
    "card, visa",
    "mobile, 1",
    "server_ip, $A",
    "s-ip, $A",
    "destinationIp, $A",
    "serverip, $A",
    "zip, 90210",
    "ip_country, DE",
    "store_phone, 5550100",
    "payment_method, x1",
    "tls_fingerprint, x1",
    "device_ip_address_count, 12"
  })
  void doesNotLinkByWhatStrangersShare(String column, String value) throws IOException {
    write(
        "in.csv",
        "user,ip,%1$s\nann,192.0.2.1,%2$s\nbob,192.0.2.2,%2$s\n".formatted(column, value));

    assertThat(kindred("run ~/in.csv --all-keys").rows()).isEmpty();
  }

  @Test
  void theUsersColumnSaysWhichSideOfADealIsTheirs() throws IOException {
    write("in.csv", "rider_id,rider_phone,driver_phone\nann,51,61\nbob,51,62\ncy,52,62\n");

    assertThat(kindred("run ~/in.csv --all-keys --user-column rider_id").rows())
        .isEqualTo(ANN_AND_BOB);
  }

  @Test
  void aVagueColumnWithFewValuesIsACategory() throws IOException {
    write(
        "in.csv",
        IntStream.range(0, 100)
            .mapToObj(n -> "u%d,192.0.2.%d,m%d\n".formatted(n, n, n % 7))
            .collect(Collectors.joining("", "user,ip,device\n", "")));

    assertThat(kindred("run ~/in.csv --all-keys").rows()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "unknown",
        "N/A",
        "(none)",
        "<nil>",
        "NaN",
        "00:00:00:00",
        "+0 000",
        "--",
        "[]",
        "[null]",
        "[object Object]",
        "Not Available",
        "no_device",
        "-1.0",
        "\u2014",
        "02:00:00:00:00:00",
        "D41D8CD98F00B204E9800998ECF8427E",
        "\\\\N"
      })
  void placeholdersLinkNobody(String key) throws IOException {
    String row = "{\"user\":\"%s\",\"hwid\":\"%s\"}\n";
    write(
        "in.json",
        row.formatted("ann", "d0")
            + row.formatted("bob", "d0")
            + row.formatted("x", key)
            + row.formatted("y", key));

    Outcome run = kindred("run ~/in.json --all-keys");

    assertThat(run.rows()).isEqualTo(ANN_AND_BOB);
    assertThat(run.err()).contains("no key (2)").doesNotContain("IP");
  }

  @Test
  void anArrayIsSeveralKeysAndACommaIsPartOfOne() throws IOException {
    write("in/a.json", "{\"user\":\"ann\",\"hwids\":[\"a,b\",\"é/\",\"unknown\"]}");
    write(
        "in/b.csv",
        "user,hwids\nbob,\"[\n \"\"a,b\"\",\n \"\"\\u00e9\\/\"\"\n]\"\ncy,a\ndee,\"['b', 'unknown']\"\n");

    assertThat(kindred("run ~/in --key-column hwids").rows())
        .containsExactly("ann bob 2 2", "bob ann 2 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "=Cy\n",
        "=Cy\nuser\nx\n",
        "[clan]x\n=Cy\n",
        "{1234-abcd}\n=Cy\n",
        "\ufeffuser_id\r\n\"=Cy\"\r\n",
        "reason;User ID\nspam;=Cy\n",
        "[\"dee\", \"=Cy\"]",
        "[\n \"=Cy\",\n \"dee\"\n]\n",
        "{\"users\":[\"dee\",\"=Cy\"]}",
        "name, reason\n=Cy, spam\n",
        "id,note\n =Cy ,x\n",
        "{\"account\":{\"id\":\"=Cy\"}}\n"
      })
  void aListOfUsersIsLinesOrATable(String list) throws IOException {
    write("in.csv", "user,ip\nann,$A\nbob,$A\n=cY,$A\n");
    write("list", list);

    assertThat(kindred("run ~/in.csv --fold-case --exclude-users ~/list").rows())
        .isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @CsvSource({"10.0.0.%d, load balancer", "203.0.%d.0, masked", "203.0.113.%d, "})
  void saysFirstIfTheIpsCannotIdentifyAnybody(String ip, @Nullable String reason)
      throws IOException {
    write(
        "in.csv",
        IntStream.range(0, 40)
            .mapToObj(n -> "u%d,%s\n".formatted(n, ip.formatted(n % 3)))
            .collect(Collectors.joining("", "user,ip\n", "")));

    assertThat(kindred("run ~/in.csv").err())
        .startsWith(reason == null ? "Read" : "These IPs cannot identify anybody")
        .contains(reason == null ? "" : reason);
  }

  @Test
  void cellsThatAreNoAddressesAreShownAndHexIsRefused() throws IOException {
    write("names.csv", "user,ip\nann,$A\nbob,host.example\n");
    write("hex.csv", "user,ip\nann,cb007107\nbob,64400009\n");

    assertThat(kindred("run ~/names.csv").err()).contains("not addresses: host.example");
    kindred("run ~/hex.csv").failed("cb007107", "0x", "--key-column");
  }

  @ParameterizedTest
  @CsvSource({"list.csv, =cy", "list.txt, '''=cy'"})
  void onlyInACsvFileIsAQuoteTheGuardAgainstAFormula(String list, String id) throws IOException {
    write("in.csv", "user,ip\nann,$A\nbob,$A\n" + id + ",$A\n");
    write(list, "'=cy\n");

    assertThat(kindred("run ~/in.csv --exclude-users ~/" + list).rows()).isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ban_issued_at", "banned_ts", "Date Banned", "suspendedSince"})
  void theTimeOfABanWinsOverOtherTimes(String column) throws IOException {
    write("in.csv", "user,ip,time\nann,$A,2026-01-01\nold,$A,2026-01-15\nnew,$A,2026-03-01\n");
    write(
        "bans.csv",
        "user,created_at,ban_ends_at," + column + "\nann,2025-01-01,2027-01-01,2026-02-01\n");

    assertThat(kindred("leads ~/in.csv --banned ~/bans.csv").succeeded())
        .contains("ann\tnew")
        .doesNotContain("old");
  }

  @ParameterizedTest
  @CsvSource({"user_id, 3", "account_name, cy", "email, cy@example.com"})
  void aTableWithIdsAndNamesGivesWhatTheLogHas(String column, String cy) throws IOException {
    write("in.csv", column + ",ip\nann,$A\nbob,$A\n" + cy + ",$A\n");
    write("list", "user_id,username,email\n3,cy,cy@example.com\n");

    assertThat(kindred("run ~/in.csv --exclude-users ~/list").rows()).isEqualTo(ANN_AND_BOB);
    assertThat(kindred("run ~/in.csv --only-users ~/list").rows())
        .containsExactly(cy + " ann 1 3", cy + " bob 1 3");
  }

  @Test
  void aTableOfUsersNeedsAHeader() throws IOException {
    write("in.csv", "user,ip\nann,$A\nbob,$A\n\"Doe, Cy\",$A\n");
    write("table", "ann,2026-01-01\nbob,spam\n");
    write("names", "Doe, Cy\n");

    kindred("run ~/in.csv --exclude-users ~/table").failed("header", "user_id");
    assertThat(kindred("run ~/in.csv --exclude-users ~/names").rows()).isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{a1,b2}|{b2}",
        "{\"a, 1\",NULL}|a, 1",
        "{6f9619ff-8b86-d011-b42d-00c04fc964ff,a1}|{6f9619ff-8b86-d011-b42d-00c04fc964ff}",
        "{6F9619FF-8B86-D011-B42D-00C04FC964FF}|{6F9619FF-8B86-D011-B42D-00C04FC964FF}",
        "{1920, 1080}|{1920, 1080}",
        "{\"w\":1920,\"h\":1080}|{\"w\":1920,\"h\":1080}"
      })
  void onlyAnArrayOfPostgresqlIsSeveralKeysInBraces(String cells) throws IOException {
    write(
        "in.tsv",
        "user\thwid\nann\t%s\ncy\t{NULL,1920}\ndee\t{}\neve\t{}\n"
            .formatted(cells.replace("|", "\nbob\t")));

    assertThat(kindred("run ~/in.tsv --key-column hwid").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void theSummarySaysIfNoExcludedIdIsInTheInput() throws IOException {
    write("in.csv", "user,ip\nann,$A\nbob,$A\n");
    String note = "No id of --exclude-users";

    assertThat(kindred("run ~/in.csv --exclude-users " + write("a", "Ann")).err()).contains(note);
    assertThat(kindred("run ~/in.csv --exclude-users " + write("b", "ann\ncy")).err())
        .doesNotContain(note);
    assertThat(kindred("run ~/in.csv").err()).doesNotContain(note);
  }
}
