package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One attacker's failed logins, and the id of all guests, must not link strangers. */
final class OutcomeTest extends CommandTest {
  @ParameterizedTest
  @CsvSource({
    "Status, Success, Invalid Password",
    "result, ok, login_failed",
    "result, '', locked",
    "Login Status, Logged in, Not logged in",
    "outcome, blocked, FAILURE: bad password",
    "loginResult, LoginSuccessful, BadPassword",
    "authstatus, ALLOW, DENY",
    "IS_SUCCESS, YES, NO",
    "succeeded, 1.0, 0.0",
    "failed, false, true",
    "status_code, 200, 429",
    "HTTPStatus, 302 Found, 503",
    "result, NO_ERROR, error",
    "result, authorized, unauthorized",
    "Event name, session_expired, User login failed",
    "action, fraud_check, denied",
    "vpn_login_result, connected, refused",
    "Success?, Yes, No",
    "LOGIN_STATUS, LOGIN_NO_ERROR, LOGIN_ERROR_INVALID_PASSWORD",
    "ldap_result, ok, User does not exist",
    "user_auth_status, ok, HTTP 401",
    "password_check_result, ok, wasn't accepted",
    "mfa_result, not_enrolled, denied",
    "status_message, Welcome back, Cannot be authenticated",
    "status, shadowbanned, Could not log in",
    "status, pending verification, ACCOUNTLOCKED",
    "event, user_blocked, login_blocked"
  })
  void failedLoginsAreLeftOut(String column, String good, String failed) throws IOException {
    writeAttack(column, good, failed);

    Outcome run = kindred("run ~/in.csv");

    assertThat(run.rows()).isEqualTo(ANN_AND_BOB);
    assertThat(run.err()).contains("failed login (2)", good.isEmpty() ? "" : column + "=" + good);
    assertThat(kindred("run ~/in.csv --keep-failed").rows()).hasSize(4);
  }

  @Test
  void aRowThatEndsBeforeItsOutcomeIsMalformed() throws IOException {
    write("in.csv", "user,ip,status,note\nann,$A,ok\nbob,$A,\n(2 rows)\neve,$A");

    kindred("run ~/in.csv").failed("line 5", "ends before its outcome", "--max-bad-rows");
    assertThat(kindred("run ~/in.csv --max-bad-rows 1").rows()).isEqualTo(ANN_AND_BOB);
    assertThat(kindred("run ~/in.csv --keep-failed").rows()).hasSize(6);
  }

  @Test
  void aBlankErrorCodeIsASuccess() throws IOException {
    write("in.csv", "userPrincipalName,ipAddress,errorCode\nann,$A,\nbob,$A,\neve,$A,50126\n");

    assertThat(kindred("run ~/in.csv").rows()).isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "marital_status",
        "user_type",
        "payment_status",
        "failed_attempts",
        "num_login_failed",
        "event_id",
        "status_id",
        "previous_login_status",
        "payment_auth_result",
        "last_successful_login"
      })
  void aColumnAboutSomethingElseIsNoOutcome(String column) throws IOException {
    writeAttack(column, "E17", "failed");

    assertThat(kindred("run ~/in.csv").rows()).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource({
    "result, A1, E17",
    "status, 1, 0",
    "status, 200, 301",
    "result, ok, ok but pending",
    "result, ok, success:false"
  })
  void anUnknownOutcomeFailsUntilTheSuccessIsNamed(String column, String good, String unknown)
      throws IOException {
    writeAttack(column, good, unknown);

    kindred("run ~/in.csv").failed(column + "=" + unknown + " (2)", "--success", "--keep-failed");
    assertThat(kindred("run ~/in.csv --success other," + good).rows()).isEqualTo(ANN_AND_BOB);
    assertThat(kindred("run ~/in.csv --where " + column + "=" + good).rows())
        .isEqualTo(ANN_AND_BOB);
    kindred("run ~/in.csv --success mistyped").failed("--success", column + "=" + good);
  }

  @Test
  void onlyAFailureIsUnclearInAColumnThatMayBeAboutTheLogin() throws IOException {
    writeAttack("portal_result", "fine", "denied");

    kindred("run ~/in.csv").failed("portal_result=denied (2)", "--success", "--keep-failed");
    assertThat(kindred("run ~/in.csv --success fine").rows()).isEqualTo(ANN_AND_BOB);

    writeAttack("veteran_status", "served", "E17");
    Outcome run = kindred("run ~/in.csv");

    assertThat(run.rows()).hasSize(4);
    assertThat(run.err()).doesNotContain("served");
  }

  @Test
  void aDashIsABlankOutcomeInJsonToo() throws IOException {
    String row = "{\"user\":\"%s\",\"ip\":\"$A\",\"status\":\"%s\"}\n";
    write("in.json", row.formatted("ann", "ok") + row.formatted("bob", "-"));

    assertThat(kindred("run ~/in.json").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void anUnknownOutcomeIsFoundAnywhereAmongAnyNumberOfValues() throws IOException {
    String known =
        IntStream.range(0, 9000)
            .mapToObj("ann,$A,ok %d\n"::formatted)
            .collect(Collectors.joining());
    write("in.csv", "user,ip,result\n" + known + "bob,$A,E17\n");

    kindred("run ~/in.csv -Dkindred.split.bytes=64k").failed("result=E17 (1)");
  }

  @Test
  void theNamedSuccessMayBeInAnyOneOfSeveralColumns() throws IOException {
    write(
        "in.csv",
        "user,ip,status,result\nann,$A,active,A1\nbob,$A,gold,a1\nx,$A,active,\ny,$A,failed,A1\n");

    assertThat(kindred("run ~/in.csv --success A1").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void aFolderOrAColumnWithNoNameCanHoldTheOutcome() throws IOException {
    write("t/status=ok/a.csv", "user,ip\nann,$A\nbob,$A\n");
    write("t/status=failed/a.csv", "user,ip\nx,$A\n");
    write("bare.csv", "ann,$A,success\nbob,$A,success\nx,$A,failed\n");

    assertThat(kindred("run ~/t").rows()).isEqualTo(ANN_AND_BOB);
    assertThat(kindred("run ~/bare.csv").rows()).isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @ValueSource(strings = {"301", "307", "404", "407", "503"})
  void aWebServerHasNotCheckedTheNameUnlessTheRequestSucceeded(String status) throws IOException {
    String line = "$A - %s [t] \"GET /\" %s 5\n";
    write(
        "access.log",
        line.formatted("ann", 200) + line.formatted("bob", 304) + line.formatted("x", status));
    write("nginx.csv", "remote_user,remote_addr,status\nann,$A,200\nbob,$A,304\nx,$A," + status);

    assertThat(kindred("run ~/access.log --pattern access-log").rows()).isEqualTo(ANN_AND_BOB);
    assertThat(kindred("run ~/nginx.csv").rows()).isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-", "--", "00000000-0000-0000-0000-000000000000"})
  void dashesAndTheZeroUuidAreNobody(String id) throws IOException {
    writeWithGuest(id);

    assertThat(kindred("run ~/in.csv").rows()).isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1", "Guest", "anonymous", "anonymousUser", "undefined"})
  void theIdOfEveryGuestIsRefused(String id) throws IOException {
    writeWithGuest(id);
    write("guests.txt", id);

    kindred("run ~/in.csv").failed("'" + id + "'", "--exclude-users", "--keep-guests");
    assertThat(kindred("run ~/in.csv --exclude-users ~/guests.txt").rows()).isEqualTo(ANN_AND_BOB);
    assertThat(kindred("run ~/in.csv --keep-guests").rows()).hasSize(22);
  }

  @Test
  void aUserZeroWhoIsLikeTheOthersIsReal() throws IOException {
    write(
        "in.csv",
        IntStream.range(0, 60)
            .mapToObj(n -> "%d,192.0.2.%d\n".formatted(n / 10, n))
            .collect(Collectors.joining("", "user,ip\n1,192.0.2.0\n", "")));

    assertThat(kindred("run ~/in.csv --frequent-ips all").rows())
        .containsExactly("0 1 1 2", "1 0 1 2");
  }

  private void writeAttack(String column, String good, String failed) throws IOException {
    write(
        "in.csv",
        "user,ip,%1$s\nann,$A,%2$s\nbob,$A,%2$s\nx,$B,%3$s\ny,$B,%3$s\n"
            .formatted(column, good, failed));
  }

  /** Everybody is a guest before logging in. */
  private void writeWithGuest(String id) throws IOException {
    write(
        "in.csv",
        IntStream.range(0, 8)
            .mapToObj(n -> "%1$s,192.0.2.%2$d\nu%2$d,192.0.2.%2$d\n".formatted(id, n))
            .collect(Collectors.joining("", "user,ip\nann,$A\nbob,$A\n" + id + ",$A\n", "")));
  }
}
