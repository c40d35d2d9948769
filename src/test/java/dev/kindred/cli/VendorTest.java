package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Made-up rows in each vendor's layout. In them ` is a quote, and $T a time. */
final class VendorTest extends CommandTest {
  /** The vendor, the text around the rows, a row, and its values for a success and a failure. */
  static Stream<Arguments> exports() {
    return Stream.of(
        arguments(
            "Entra ID",
            "{`value`:[%s]}",
            "{`userId`:`1`,`userPrincipalName`:`%s`,`ipAddress`:`$A`,`createdDateTime`:`$T`,`status`:{`errorCode`:%s}}",
            "0",
            "50126"),
        arguments(
            "Entra ID",
            "%s",
            "{`time`:`$T`,`callerIpAddress`:`$A`,`properties`:{`userPrincipalName`:`%s`},`resultType`:`%s`}",
            "0",
            "50053"),
        arguments(
            "Entra ID",
            "\ufeffDate (UTC),User ID,User,Username,IP address,Status,IP address (seen by resource)\n%s",
            "$T,1,Some One,%s,$A,%s,$B",
            "Success",
            "Interrupted"),
        arguments(
            "Okta",
            "[%s]",
            "{`actor`:{`id`:`1`,`alternateId`:`%s`},`client`:{`ipAddress`:`$A`},`published`:`$T`,`eventType`:`user.session.start`,`outcome`:{`result`:`%s`}}",
            "SUCCESS",
            "DENY"),
        arguments(
            "Auth0",
            "[%s]",
            "{`log_id`:`1`,`user_id`:``,`user_name`:`%s`,`ip`:`$A`,`date`:`$T`,`type`:`%s`}",
            "s",
            "fp"),
        arguments(
            "Auth0",
            "%s",
            "{`log_id`:`1`,`data`:{`user_name`:`%s`,`ip`:`$A`,`date`:`$T`,`type`:`%s`}}",
            "ssa",
            "pwd_leak"),
        arguments(
            "AWS CloudTrail",
            "{`Records`:[%s]}",
            "{`userIdentity`:{`arn`:`%s`},`sourceIPAddress`:`$A`,`eventTime`:`$T`,`eventName`:`ConsoleLogin`,`responseElements`:{`ConsoleLogin`:`%s`}}",
            "Success",
            "Failure"),
        arguments(
            "Google Workspace",
            "{`items`:[%s]}",
            "{`id`:{`time`:`$T`},`actor`:{`email`:`%s`},`ipAddress`:`$A`,`events`:[{`name`:`login_challenge`},{`name`:`%s`}]}",
            "login_success",
            "login_failure"),
        arguments(
            "Microsoft 365",
            "%s",
            "{`CreationTime`:`$T`,`UserId`:`%s`,`ClientIP`:`$A:443`,`Operation`:`%s`}",
            "UserLoggedIn",
            "UserLoginFailed"),
        arguments(
            "Microsoft 365",
            "RecordType,AuditData\n%s",
            "x,`{``CreationTime``:``$T``,``UserId``:``%s``,``ClientIP``:``$A``,``Operation``:``%s``}`",
            "UserLoggedIn",
            "UserLoginFailed"),
        arguments(
            "Duo",
            "{`response`:{`authlogs`:[%s]}}",
            "{`user`:{`key`:`1`,`name`:`%s`},`access_device`:{`ip`:`$A`},`auth_device`:{`ip`:`$B`},`timestamp`:1767225600,`result`:`%s`}",
            "success",
            "fraud"),
        arguments(
            "Keycloak",
            "[%s]",
            "{`realmId`:`r`,`userId`:`%s`,`details`:{`username`:`typed`},`ipAddress`:`$A`,`time`:1767225600000,`type`:`%s`}",
            "LOGIN",
            "LOGIN_ERROR"),
        arguments(
            "Entra ID",
            "TimeGenerated [UTC],UserId,UserPrincipalName,IPAddress,ResultType\n%s",
            "$T,1,%s,$A,%s",
            "0",
            "50126"),
        arguments(
            "Auth0",
            "%s",
            "{`time`:`x`,`detail`:{`log_id`:`1`,`data`:{`user_name`:`%s`,`ip`:`$A`,`date`:`$T`,`type`:`%s`}}}",
            "seotpft",
            "fens"),
        arguments(
            "Microsoft 365",
            "%s",
            "{`CreationTime`:`$T`,`UserId`:`%s`,`ClientIP`:`$A`,`Operation`:`UserLoggedIn`,`ResultStatus`:`Succeeded`,`LogonError`:%s}",
            "null",
            "`UserDisabled`"),
        arguments(
            "Duo",
            "%s",
            "{`_source`:{`user`:{`name`:`%s`},`access_device`:{`ip`:`$A`},`timestamp`:1767225600,`result`:`%s`}}",
            "SUCCESS",
            "error"),
        arguments(
            "AWS CloudTrail",
            "User name,AWS access key,Event time,Event name,Source IP address,Error code\n%s",
            "%s,,$T,ConsoleLogin,$A,%s",
            "",
            "Failed authentication"),
        arguments(
            "Windows",
            "TimeCreated,SubjectUserName,TargetUserName,Id,IpAddress\n$T,-,PC1$,4624,$A\n%s",
            "$T,SRV1$,%s,%s,$A",
            "4624",
            "4625"),
        arguments(
            "Windows",
            "%s",
            "{`@timestamp`:`$T`,`winlog`:{`event_data`:{`TargetUserName`:`%s`,`IpAddress`:`$A`},`event_id`:%s}}",
            "4624",
            "4625"),
        arguments(
            "Windows",
            "%s",
            "{`Event`:{`EventData`:{`TargetUserName`:`%s`,`IpAddress`:`$A`},`System`:{`EventID`:%s,`TimeCreated`:{`#attributes`:{`SystemTime`:`$T`}}}}}",
            "4624",
            "4625"));
  }

  @ParameterizedTest
  @MethodSource("exports")
  void needsNoOption(String vendor, String around, String row, String good, String failed)
      throws IOException {
    List<String> rows =
        List.of(
            row.formatted("ann", good), row.formatted("bob", good), row.formatted("cy", failed));
    String text = around.formatted(String.join(around.contains("[%s") ? "," : "\n", rows));
    write("export", text.replace('`', '"').replace("$T", "2026-01-01T00:00:00Z"));

    Outcome run = kindred("run ~/export --max-gap 1s");

    assertThat(run.rows()).isEqualTo(ANN_AND_BOB);
    assertThat(run.err()).contains(vendor, "failed login (1)");
    assertThat(kindred("run ~/export --keep-failed").rows()).hasSize(6);
  }

  @ParameterizedTest
  @CsvSource({
    "'user_name,ip,type,log_id,date', login, login_failed",
    "'UserId,ClientIP,Operation,CreationTime', Login, LoginFailed",
    "'user_id,ip_address,type,realm_id', game_login, denied",
    "'user_id,sourceIpAddress,eventName', login, login_failed",
    "'user,src_ip,EventCode', 4624, 4625",
    "'user_name,ip,type,connection_id,date', s, seacft",
    "'user_name,ip,type,log_id,date', staff, denied",
    "'userId,ipAddress,type,realmName', LOGIN, CODE_TO_TOKEN",
    "'remote_user,remote_addr,status', success, failed",
    "'username,ip,result,factor,integration', SUCCESS, FRAUD"
  })
  void theValuesSayWhetherALogWithAVendorsColumnsIsThatVendors(
      String header, String good, String failed) throws IOException {
    write("in.csv", "%s\nann,$A,%2$s\nbob,$A,%2$s\nx,$A,%3$s\n".formatted(header, good, failed));

    assertThat(kindred("run ~/in.csv").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void anExchangeByTheApplicationsServerIsNoLogin() throws IOException {
    write(
        "auth0.csv",
        "log_id,date,type,ip,user_id\n1,,s,$A,ann\n2,,sens,$A,bob\n3,,seacft,$B,ann\n4,,seacft,$B,cy\n");

    assertThat(kindred("run ~/auth0.csv").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void aCloudTrailNameIsUniqueOnlyWithinItsAccount() throws IOException {
    String row =
        "{\"userIdentity\":{\"accountId\":\"%s\",\"userName\":\"admin\"},\"sourceIPAddress\":\"$A\",\"eventName\":\"ConsoleLogin\"}\n";
    write("trail.json", row.formatted("111") + row.formatted("222"));

    assertThat(kindred("run ~/trail.json").rows())
        .containsExactly("111/admin 222/admin 1 2", "222/admin 111/admin 1 2");
  }

  @Test
  void otherEventsAndHiddenNamesNeverLink() throws IOException {
    String row =
        "{\"userIdentity\":{\"userName\":\"%s\"},\"sourceIPAddress\":\"$A\",\"eventName\":\"%s\"}\n";
    write(
        "trail.json",
        row.formatted("ann", "ConsoleLogin")
            + row.formatted("bob", "ConsoleLogin")
            + row.formatted("cy", "GetObject")
            + row.formatted("HIDDEN_DUE_TO_SECURITY_REASONS", "ConsoleLogin"));

    assertThat(kindred("run ~/trail.json --keep-failed").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void windowsNamesMatchInAnyCaseInLogsListsTablesAndLookUps() throws IOException {
    String header = "TargetUserName,EventID,IpAddress\n";
    write("1.csv", header + "Ann,4624,$A\nann,4624,$A\nEve,4624,$A\n");
    write("2.csv", header + "ANN,4624,$A\nBob,4624,$A\n");
    write("list", "EVE");
    kindred("visits ~/1.csv --exclude-users ~/list -o ~/table").succeeded();

    assertThat(kindred("run ~/table ~/2.csv").rows()).isEqualTo(ANN_AND_BOB);
    kindred("run ~/2.csv -o ~/out").succeeded();
    assertThat(kindred("show ~/out Ann").succeeded()).contains("bob");
  }
}
