package dev.kindred.io.log;

import static dev.kindred.model.LeftOut.FAILED_LOGIN;
import static dev.kindred.model.LeftOut.NOT_A_LOGIN;

import dev.kindred.io.log.ValueRule.Outcome;
import dev.kindred.model.LeftOut;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one vendor's sign-in export. Where there are several, a row's first value that is
 * not missing is taken. The user is the login name, which is what the vendors' consoles show.
 *
 * @param signature the columns by which the export is known
 * @param noUser what the vendor writes in place of a user
 */
record Vendor(
    String name,
    List<String> signature,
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
          auth0("", "user_name"),
          auth0("", "client_id"),
          auth0("data.", "type"),
          vendor("AWS CloudTrail", "eventName sourceIPAddress")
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
    return ALL.stream().filter(vendor -> vendor.wrote(names)).findFirst();
  }

  /** Anybody may have an event_name, so a signature that is spelled otherwise is not enough. */
  private boolean wrote(ColumnNames names) {
    Predicate<String> alike = column -> names.find(column).isPresent();
    Predicate<String> spelled = column -> names.all().stream().anyMatch(column::equalsIgnoreCase);
    return signature.stream().allMatch(spelled)
        || (signature.stream().allMatch(alike)
            && user.stream().anyMatch(alike)
            && ip.stream().anyMatch(alike));
  }

  private static Vendor auth0(String at, String telltale) {
    return vendor("Auth0", String.join(" " + at, "log_id", "type", "date", telltale))
        .columns(at + "user_name", at + "ip", at + "date")
        .outcome(
            at + "type",
            "s ssa scoa sepft seacft",
            "f fp fu fsa fcoa fepft feacft limit_wc limit_mu pwd_leak",
            NOT_A_LOGIN);
  }

  private static Vendor microsoft365(String at) {
    return vendor("Microsoft 365", at + "CreationTime " + at + "Operation " + at + "UserId")
        .columns(at + "UserId", at + "ClientIP", at + "CreationTime")
        .outcome(at + "Operation", "userloggedin", "userloginfailed", NOT_A_LOGIN)
        .outcome(at + "ResultStatus", "", "failed", null)
        .noUser("Not Available");
  }

  private static Vendor vendor(String name, String signature) {
    return new Vendor(name, words(signature), List.of(), List.of(), List.of(), List.of(), "");
  }

  private Vendor columns(String users, String ips, String times) {
    return new Vendor(name, signature, words(users), words(ips), words(times), outcomes, noUser);
  }

  private Vendor outcome(String columns, String good, String failed, @Nullable LeftOut otherwise) {
    List<Outcome> all = new ArrayList<>(outcomes);
    all.add(
        new Outcome(words(columns), Set.copyOf(words(good)), Set.copyOf(words(failed)), otherwise));
    return new Vendor(name, signature, user, ip, time, List.copyOf(all), noUser);
  }

  private Vendor noUser(String placeholder) {
    return new Vendor(name, signature, user, ip, time, outcomes, placeholder);
  }

  private static List<String> words(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
  }
}
