package dev.kindred.io.outcome;

import dev.kindred.io.column.ColumnNames;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * How logs that are no vendor's say whether a login succeeded: one constant for each sort of
 * column.
 */
public enum UsualOutcomes implements OutcomeRule {
  /** Such as {@code status} or {@code login_result}. A value must be known. */
  STATUS,
  /** Such as {@code is_success}, where a yes is a success too. */
  SUCCESS_FLAG,
  /** Such as {@code failed}, where a no is a success too. */
  FAILURE_FLAG,
  /** Such as {@code event} or {@code action}. Any value but a failure is kept. */
  EVENT,
  /** The status of a request, whose name is unchecked unless it succeeded. */
  HTTP_STATUS;

  /** Returns the sort of a column, if its name says that it is about the login and nothing else. */
  static Optional<UsualOutcomes> forColumn(String name) {
    String key = ColumnNames.key(name);
    if (Names.HINTS.stream().noneMatch(key::contains)) {
      return Optional.empty();
    }
    if (Words.STATUS_NAME.matcher(key).matches()) {
      boolean success = key.contains("succe");
      return Optional.of(success ? SUCCESS_FLAG : key.contains("fail") ? FAILURE_FLAG : STATUS);
    }
    return Words.EVENT_NAME.matcher(key).matches() ? Optional.of(EVENT) : Optional.empty();
  }

  /** Says whether a value has a word for a success or a failure. */
  static boolean isSuccessOrFailure(String value) {
    String words = String.join(" ", ColumnNames.words(value));
    return Words.SUCCESS.matcher(words).find() || Words.FAILURE.matcher(words).find();
  }

  @Override
  public Outcome of(String value) {
    String text = value.toLowerCase(Locale.ROOT);
    String words = String.join(" ", ColumnNames.words(value));
    if (text.isEmpty() || text.equals("null")) {
      return Outcome.KEPT;
    }
    if (this == HTTP_STATUS) {
      return Words.HTTP_SUCCESS.matcher(text).matches() ? Outcome.KEPT : Outcome.FAILURE;
    }
    if (Words.FAILURE.matcher(words).find()) {
      return Outcome.FAILURE;
    }
    if (this == EVENT) {
      return Outcome.KEPT;
    }
    boolean yes = Words.YES.contains(text);
    if (this != STATUS && (yes || Words.NO.contains(text))) {
      return yes == (this == SUCCESS_FLAG) ? Outcome.KEPT : Outcome.FAILURE;
    }
    if (Words.HTTP_FAILURE.matcher(text).matches()) {
      return Outcome.FAILURE;
    }
    boolean known =
        Words.HTTP_SUCCESS.matcher(text).matches()
            || Words.ACCOUNT_STATE.matcher(words).matches()
            || (Words.SUCCESS.matcher(words).find() && !Words.DOUBT.matcher(words).find());
    return known ? Outcome.KEPT : Outcome.UNKNOWN;
  }

  /** A name without one of these is no outcome's, which spares most runs the regexes. */
  private static final class Names {
    static final Set<String> HINTS =
        ColumnNames.setOf("status result outcome succe fail event action activity operation type");
  }

  /** The regexes for names are matched against keys, and those for values against words. */
  private static final class Words {
    private static final String OF_THE_LOGIN =
        "(login|logon|signin|signon|auth|authn|authentication|attempt|access|connection|connect|sso"
            + "|event|action|operation|http|request|response|sc|is|was|has|did|final|data|detail"
            + "|details|properties|attributes|fields|payload|log|context|metadata|code|flag|text"
            + "|type|name|desc|description|ind|yn)*";

    static final Pattern STATUS_NAME =
        Pattern.compile(
            (".*(login|logon|signin)%1$s(status|result|outcome)%1$s"
                    + "|(?!last|first).*(login|logon|signin)%1$s(success|succeeded|successful|failed)%1$s"
                    + "|%1$s((status|result|outcome|success|succeeded|successful|failed|failure)%1$s)+")
                .formatted(OF_THE_LOGIN));

    static final Pattern EVENT_NAME =
        Pattern.compile(
            "%1$s((user)?(event|action|activity)|operation|type|failurereason|failreason)%1$s"
                .formatted(OF_THE_LOGIN));

    static final Set<String> YES = ColumnNames.setOf("true t yes y 1 1.0");
    static final Set<String> NO = ColumnNames.setOf("false f no n 0 0.0");

    /**
     * A login form answers with 302 or 303. A server sends the other redirects before it checks.
     */
    static final Pattern HTTP_SUCCESS = Pattern.compile("(101|2\\d\\d|30[234])(\\.0|[ :].*)?");

    static final Pattern HTTP_FAILURE = Pattern.compile("[45]\\d\\d(\\.0|[ :].*)?");

    private static final String SUCCEEDED =
        "(success(ful|fully)?|succeed(ed)?|ok|okay|accept(ed)?|allow(ed)?|granted|pass(ed)?|valid"
            + "|authenticated|authori[sz]ed|approved|complete(d)?|(logged|signed) ?(in|on))";

    static final Pattern SUCCESS =
        Pattern.compile("\\b(log[io]n)?" + SUCCEEDED + "\\b|^no errors?$");

    /** Words that leave open whether a value with a word of success is one. */
    static final Pattern DOUBT =
        Pattern.compile("\\b(not|non|never|pending|required|partial|partially|blocked|expired)\\b");

    static final Pattern FAILURE =
        Pattern.compile(
            "fail(?!over|safe)|denied|reject|invalid(?!at)|incorrect|unsuccess|lockout|unauth"
                + "|forbidden|refused|mismatch|throttl|(bad|wrong)(pass|user|cred)"
                + "|(?<!no |without )\\b(errors?|err|deny|bad|wrong|locked|declined|nok|ko)\\b"
                + "|\\b(rate limit|too many|not found|no such|unknown (user|account))"
                + "|password expired|expired password"
                + "|\\b(not|no) ?"
                + SUCCEEDED
                + "\\b");

    /** What describes the account or the session, and so the login neither way. */
    static final Pattern ACCOUNT_STATE =
        Pattern.compile(
            "(account |user )?(active|inactive|blocked|banned|suspended|enabled|disabled|deactivated"
                + "|deleted|closed|restricted|verified|unverified|dormant|online|offline|connected|info"
                + "|log ?(in|on|out|off)|(logged|signed) ?(out|off))");
  }
}
