package dev.kindred.io.outcome;

import dev.kindred.io.column.ColumnNames;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * How logs that are no vendor's say whether a login succeeded: one constant for each sort of
 * column.
 */
enum UsualOutcomes implements OutcomeRule {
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

  /** The rule of a column that may or may not be about the login, so that a failure is unclear. */
  record Doubtful(UsualOutcomes rule) implements OutcomeRule {
    @Override
    public Outcome of(String value) {
      return rule.of(value) == Outcome.FAILURE ? Outcome.UNKNOWN : Outcome.KEPT;
    }
  }

  /** Returns the rule of a column, unless its name is no outcome's or is about something else. */
  static Optional<OutcomeRule> forColumn(String name) {
    String key = ColumnNames.key(name);
    if (Names.HINTS.stream().noneMatch(key::contains)) {
      return Optional.empty();
    }
    key = key.replaceAll("[^\\p{L}\\d]", "");
    UsualOutcomes rule =
        key.contains("succe") ? SUCCESS_FLAG : key.contains("fail") ? FAILURE_FLAG : STATUS;
    if (Words.STATUS_NAME.matcher(key).matches()) {
      return Optional.of(rule);
    }
    if (Words.EVENT_NAME.matcher(key).matches()) {
      return Optional.of(EVENT);
    }
    List<String> words = ColumnNames.words(name);
    return words.stream().anyMatch(Words.OUTCOMES::contains)
            && words.stream().noneMatch(Words.OTHER_SUBJECTS::contains)
        ? Optional.of(new Doubtful(rule))
        : Optional.empty();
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
    if (text.isEmpty() || text.equals("null") || text.equals("-")) {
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
            + "|type|name|desc|description|ind|yn|value|bool|overall|authorization|audit"
            + "|credentials?|check|vpn|ssh|ldap|radius|saml|oauth|oidc|kerberos)*";

    static final Set<String> OUTCOMES =
        ColumnNames.setOf("status result outcome success succeeded successful failed");

    /** An outcome's name with one of these words is not about this login. */
    static final Set<String> OTHER_SUBJECTS =
        ColumnNames.setOf(
            "account user member membership customer player profile employee employment marital"
                + " relationship online presence vip premium loyalty ban moderation review kyc aml"
                + " email mail phone sms newsletter consent subscription plan billing payment card"
                + " invoice order transaction transfer deposit withdrawal refund loan credit tax"
                + " delivery shipping shipment booking trip ride driver game match bet quest post"
                + " ticket job task build sync backup upload download import export search test"
                + " cache device battery network geo geoip risk fraud compliance"
                + " last first previous prev count num total rate attempts logins id at time date url");

    static final Pattern STATUS_NAME =
        Pattern.compile(
            ("(?!prev)%2$s%1$s(status|result|outcome)%1$s(id)?"
                    + "|(?!last|first|prev|num|total|count)%2$s%1$s(success|succeeded|successful|failed)%1$s"
                    + "|%1$s((status|result|outcome|success|succeeded|successful|failed|failure)%1$s)+")
                .formatted(
                    OF_THE_LOGIN, "(.*(login|logon|signin|authentication)|userauth|lastauth)"));

    /** Also an outcome's explanation, and the outcome of a step that not every login takes. */
    static final Pattern EVENT_NAME =
        Pattern.compile(
            ("%1$s((user)?(event|action|activity)|operation|type"
                    + "|(status|result|outcome|fail|failure)(reason|message|msg)"
                    + "|(mfa|2fa|twofactor|t?otp|password|session)%1$s(status|result|outcome))%1$s")
                .formatted(OF_THE_LOGIN));

    static final Set<String> YES = ColumnNames.setOf("true t yes y 1 1.0");
    static final Set<String> NO = ColumnNames.setOf("false f no n 0 0.0");

    /**
     * A login form answers with 302 or 303. A server sends the other redirects before it checks.
     */
    static final Pattern HTTP_SUCCESS = Pattern.compile("(101|2\\d\\d|30[234])(\\.0|[ :].*)?");

    static final Pattern HTTP_FAILURE = Pattern.compile("(http\\S* )?[45]\\d\\d(\\.0|[ :].*)?");

    private static final String SUCCEEDED =
        "(success(ful|fully)?|succeed(ed)?|ok|okay|accept(ed)?|allow(ed)?|granted|pass(ed)?|valid"
            + "|authenticated|authori[sz]ed|approved|complete(d)?|(logged|signed) ?(in|on))";

    static final Pattern SUCCESS =
        Pattern.compile("\\b(log[io]n)?" + SUCCEEDED + "\\b|\\bno errors?$");

    /** Words that leave open whether a value with a word of success is one. */
    static final Pattern DOUBT =
        Pattern.compile(
            "\\b(not|non|never|false|pending|required|partial|partially|blocked|expired)\\b");

    static final Pattern FAILURE =
        Pattern.compile(
            "fail(?!over|safe)|denied|reject|invalid(?!at)|incorrect|unsuccess|lockout|unauth"
                + "|forbidden|refused|mismatch|throttl|(bad|wrong)(pass|user|cred)"
                + "|(?<!no |without )\\b(errors?|err|deny|bad|wrong|locked|declined|nok|ko)\\b"
                + "|\\b(rate limit|too many|not found|no such|unknown (user|account))"
                + "|user unknown|not exist|accountlocked|password expired|expired password"
                + "|(log|sign) ?[io]n (attempt )?blocked|blocked (log|sign) ?[io]n"
                + "|(not|n t|unable to) (log|sign) ?[io]n\\b|unable to auth"
                + "|(\\b(not|no|cannot) ?|n t )(be |been )?"
                + SUCCEEDED
                + "\\b");

    /** What describes the account or the session, and so the login neither way. */
    static final Pattern ACCOUNT_STATE =
        Pattern.compile(
            "(account |user |perm[a-z]* ?|temp[a-z]* ?|shadow ?)?"
                + "(active|inactive|blocked|banned|suspended|enabled|disabled|(de|re)?activated"
                + "|(un)?confirmed|registered|new|normal|trial|premium|archived|frozen|paused|on hold"
                + "|muted|silenced|flagged|limited|(under|in) review|terminated|removed|deprovisioned"
                + "|pending (activation|approval|confirmation|deletion|review|verification)"
                + "|deleted|closed|restricted|verified|unverified|dormant|online|offline|connected|info"
                + "|log ?(in|on|out|off)|(logged|signed) ?(out|off))");
  }
}
