package dev.kindred.io.log;

import static dev.kindred.model.LeftOut.FAILED_LOGIN;
import static dev.kindred.model.LeftOut.NOT_A_LOGIN;

import dev.kindred.io.log.ValueRule.Outcome;
import dev.kindred.model.LeftOut;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one vendor's sign-in export. Where there are several, a row's first value that is
 * not missing is taken. The user is the login name, which is what the vendors' consoles show.
 *
 * @param signature the columns by which the export is known
 * @param proof where anybody might have that signature, the export also has one of these columns,
 *     spelled just so
 * @param noUser what the vendor writes in place of a user
 */
record Vendor(
    String name,
    List<String> signature,
    List<String> proof,
    List<String> user,
    List<String> ip,
    List<String> time,
    List<Outcome> outcomes,
    String noUser) {

  private static final List<Vendor> ALL =
      List.of(
          vendor("Entra ID", "userPrincipalName ipAddress status.errorCode")
              .columns("userPrincipalName", "ipAddress", "createdDateTime")
              .outcome("status.errorCode", "0", "", FAILED_LOGIN),
          vendor("Entra ID", "properties.userPrincipalName")
              .columns(
                  "properties.userPrincipalName",
                  "properties.ipAddress callerIpAddress",
                  "properties.createdDateTime time")
              .outcome("properties.status.errorCode resultType", "0 success", "", FAILED_LOGIN),
          vendor("Entra ID", "Date_(UTC) Username IP_address Status")
              .columns("Username", "IP_address", "Date_(UTC)")
              .outcome("Status", "", "failure interrupted", null),
          vendor("Okta", "actor.alternateId client.ipAddress")
              .columns("actor.alternateId", "client.ipAddress", "published")
              .outcome("eventType", "user.session.start", "", NOT_A_LOGIN)
              .outcome("outcome.result", "success allow", "failure deny", NOT_A_LOGIN),
          auth0(""),
          auth0("data."),
          vendor("AWS CloudTrail", "eventName sourceIPAddress")
              .provenBy("eventName userIdentity.arn user_identity.arn")
              .columns("userIdentity.userName userIdentity.arn", "sourceIPAddress", "eventTime")
              .outcome("eventName", "consolelogin", "", NOT_A_LOGIN)
              .outcome("responseElements.ConsoleLogin", "", "failure", null)
              .noUser("HIDDEN_DUE_TO_SECURITY_REASONS"),
          vendor("Google Workspace", "actor.email id.time")
              .columns("actor.email", "ipAddress", "id.time")
              .outcome("events.name event.name", "login_success", "login_failure", NOT_A_LOGIN),
          microsoft365(""),
          microsoft365("AuditData."),
          vendor("Duo", "access_device.ip result")
              .columns("user.name", "access_device.ip", "isotimestamp timestamp")
              .outcome("result", "", "denied fraud failure", null),
          vendor("Keycloak", "realmId type ipAddress")
              .columns("details.username", "ipAddress", "time")
              .outcome("type", "login", "login_error", NOT_A_LOGIN));

  /** Returns the vendor whose export has these columns. */
  static Optional<Vendor> of(ColumnNames names) {
    return resembledBy(names)
        .filter(
            vendor ->
                vendor.proof.isEmpty()
                    || vendor.proof.stream()
                        .anyMatch(
                            column -> names.all().stream().anyMatch(column::equalsIgnoreCase)));
  }

  /** Returns the vendor whose signature these columns have, even if they are somebody else's. */
  static Optional<Vendor> resembledBy(ColumnNames names) {
    return ALL.stream()
        .filter(
            vendor -> vendor.signature.stream().allMatch(column -> names.find(column).isPresent()))
        .findFirst();
  }

  private static Vendor auth0(String at) {
    return vendor("Auth0", "log_id " + at + "type " + at + "date")
        .provenBy(at + "user_name " + at + "client_id data.type")
        .columns(at + "user_name", at + "ip", at + "date")
        .outcome(
            at + "type",
            "s ssa scoa sepft seacft",
            "f fp fu fsa fcoa fepft feacft limit_wc limit_mu pwd_leak",
            NOT_A_LOGIN);
  }

  private static Vendor microsoft365(String at) {
    return vendor("Microsoft 365", at + "CreationTime " + at + "Operation " + at + "UserId")
        .provenBy(at + "CreationTime")
        .columns(at + "UserId", at + "ClientIP", at + "CreationTime")
        .outcome(at + "Operation", "userloggedin", "userloginfailed", NOT_A_LOGIN)
        .outcome(at + "ResultStatus", "", "failed", null)
        .noUser("Not Available");
  }

  private static Vendor vendor(String name, String signature) {
    return new Vendor(
        name, words(signature), List.of(), List.of(), List.of(), List.of(), List.of(), "");
  }

  private Vendor provenBy(String columns) {
    return new Vendor(name, signature, words(columns), user, ip, time, outcomes, noUser);
  }

  private Vendor columns(String users, String ips, String times) {
    return new Vendor(
        name, signature, proof, words(users), words(ips), words(times), outcomes, noUser);
  }

  private Vendor outcome(String columns, String good, String failed, @Nullable LeftOut otherwise) {
    List<Outcome> all = new ArrayList<>(outcomes);
    all.add(
        new Outcome(words(columns), Set.copyOf(words(good)), Set.copyOf(words(failed)), otherwise));
    return new Vendor(name, signature, proof, user, ip, time, List.copyOf(all), noUser);
  }

  private Vendor noUser(String placeholder) {
    return new Vendor(name, signature, proof, user, ip, time, outcomes, placeholder);
  }

  private static List<String> words(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
  }
}
