package dev.kindred.io.column;

import dev.kindred.address.AddressSniffer;
import dev.kindred.address.Placeholders;
import dev.kindred.bytes.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Recognises the columns that can link users: the user's own IPs, and devices, cookies, cards and
 * phones. A clear name decides by itself. Where a name is vague, the column's first values decide.
 */
public final class KeyColumns {
  /** Reads the values of some columns in a file's first rows. */
  public interface Sampler {
    List<List<String>> rows(List<String> columns);
  }

  private static final Set<String> USUAL_IPS =
      ColumnNames.setOf(
          "ip ips ipaddress ipaddresses ipaddr iplist ipv4 ipv6 clientip clientips clientipaddress"
              + " clientaddr clientaddress sourceip sourceipaddress srcip remoteip remoteaddr"
              + " remoteaddress remotehost loginip loginips lastip lastloginip userip cfconnectingip"
              + " xrealip xforwardedfor httpxforwardedfor forwardedfor xff forwarded httpforwarded"
              + " cip regip registrationip signupip currentsigninip lastsigninip trueclientip");

  private static final Set<String> CHAINS =
      ColumnNames.setOf(
          "xforwardedfor httpxforwardedfor forwardedfor xff forwarded httpforwarded"
              + " csxforwardedfor");

  /** A name with one of these words is about a machine or a person other than the user. */
  private static final Set<String> OTHER_PARTIES =
      ColumnNames.setOf(
          "server srv s host local dest destination dst target to proxy upstream gateway gw lb"
              + " balancer elb edge cdn node pod container instance backend ingress nas router dns"
              + " resolver service api resource observer collector sensor agent related admin"
              + " moderator staff operator support merchant store shop terminal pos recipient"
              + " inviter referrer atm branch company employer emergency realm world");

  /** One of these words names the other side of a deal, unless the user's column has it too. */
  private static final Set<String> ROLES =
      ColumnNames.setOf(
          "driver rider passenger courier restaurant buyer seller vendor sender receiver payee"
              + " beneficiary counterparty partner opponent match matched friend reporter by");

  /** A name with one of these words is a flag or a count. */
  private static final Set<String> FLAGS =
      ColumnNames.setOf("is has have was uses count n total same valid");

  private static final int USERS_THAT_SHOW_A_CATEGORY = 50;
  private static final int USERS_PER_VALUE_OF_A_CATEGORY = 5;

  private final ColumnNames names;
  private final Sampler sampler;

  public KeyColumns(ColumnNames names, Sampler sampler) {
    this.names = names;
    this.sampler = sampler;
  }

  /** Says whether a column's name says that it holds proxy chains. */
  public static boolean isChain(String column) {
    return CHAINS.contains(ColumnNames.lastKey(column));
  }

  /** Returns the columns whose names alone say that they hold the user's IP. */
  public static List<String> usualIps(ColumnNames names) {
    List<String> own = names.all().stream().filter(name -> !isOfAnotherParty(name)).toList();
    return new ColumnNames(own).usual(List.of(USUAL_IPS));
  }

  /** Says whether a name alone could be that of a key which is not an IP. */
  public static boolean isUsualKey(String column) {
    return !isOfAnotherParty(column)
        && ColumnNames.words(column).stream().noneMatch(FLAGS::contains)
        && !ColumnNames.key(column).startsWith("num")
        && Names.ANY.matcher(ColumnNames.key(column)).matches();
  }

  /** Returns every column that holds the user's own IPs. */
  public List<String> ips(String user) {
    List<String> usual = usualIps(names);
    var sniffer = new AddressSniffer();
    return names.all().stream()
        .filter(
            column ->
                usual.contains(column)
                    || (mayBeIp(column)
                        && !isOfTheOtherSide(column, user)
                        && holdsKeys(column, user, sniffer::holdsOnlyAddresses)))
        .toList();
  }

  /** Returns every column that holds devices, fingerprints, cookies, cards or phones. */
  public List<String> others(String user) {
    return names.all().stream()
        .filter(column -> !column.equals(user) && isUsualKey(column))
        .filter(column -> !isOfTheOtherSide(column, user))
        .filter(
            column ->
                Names.CLEAR.matcher(ColumnNames.key(column)).matches()
                    || holdsKeys(column, user, value -> !Names.CATEGORY.matcher(value).find()))
        .toList();
  }

  /** Says whether a column such as driver_phone is about somebody whom the user deals with. */
  private static boolean isOfTheOtherSide(String column, String user) {
    return ColumnNames.words(column).stream()
        .anyMatch(word -> ROLES.contains(word) && !ColumnNames.words(user).contains(word));
  }

  private static boolean isOfAnotherParty(String column) {
    String key = ColumnNames.key(column);
    return !key.endsWith("remotehost")
        && (ColumnNames.words(column.replace("'s ", " ")).stream().anyMatch(OTHER_PARTIES::contains)
            || (key.endsWith("ip") && OTHER_PARTIES.contains(key.substring(0, key.length() - 2))));
  }

  /** A nested field that is only called ip, as in geoip.ip, mostly repeats another column. */
  public static boolean mayBeIp(String column) {
    String last = column.substring(column.lastIndexOf('.') + 1);
    return ColumnNames.key(last).contains("ip")
        && !last.equalsIgnoreCase("ip")
        && !isOfAnotherParty(column)
        && (ColumnNames.words(last).contains("ip")
            || ColumnNames.key(last).matches(".*ip(v[46])?(s|addr|address|addresses|list)?"));
  }

  /** Says whether most of a column's first values pass a test, and tell users apart. */
  private boolean holdsKeys(String column, String user, Predicate<String> test) {
    List<List<String>> rows = new ArrayList<>(sampler.rows(List.of(column, user)));
    rows.removeIf(row -> Placeholders.matches(Slice.of(row.get(0))));
    long users = rows.stream().map(row -> row.get(1)).distinct().count();
    long values = rows.stream().map(row -> row.get(0)).distinct().count();
    return 3 * rows.stream().filter(row -> test.test(row.get(0))).count() > 2L * rows.size()
        && (users < USERS_THAT_SHOW_A_CATEGORY || values * USERS_PER_VALUE_OF_A_CATEGORY > users);
  }

  /** Compiled on first use, since a run on IPs alone needs none of them. */
  private static final class Names {
    private static final String THING =
        "(device|dev|machine|hardware|hw|browser|canvas|cookie|visitor|install|installation"
            + "|advertising|android|card|(?<!a)cc|(?<![sa])pan|payment|paymentmethod"
            + "|(payment|funding)instrument|bankaccount|paypal|payer|wallet|phone|(?<!auto)mobile"
            + "|fingerprint|fp)";
    private static final String IDENTIFIER =
        "(id|uid|uuid|guid|identifier|hash|hashed|digest|sha\\d*|md5|fingerprint|fp|token|serial"
            + "|number|e164|address)+";
    private static final String WORD_OF_ITS_OWN =
        "(fingerprint|udid|idfa|idfv|gaid|aaid|imei|msisdn|iban|macaddr|machash|anonymousid|fpid)";

    /** Such a value may be masked, or a row of a short list such as that of all browsers. */
    private static final String VAGUE_ID = "((browser|card|paymentmethod)ids?|(card|cc)number)";

    /** Such as device_id, card_hash or browser_fingerprint. */
    static final Pattern CLEAR =
        Pattern.compile(
            "(?!.*(ipaddress|(tls|ssl|ja\\d|cert|error|query)fingerprint|%s$)).*(%s%s|%s(ess)?(%3$s)?)s?(v?\\d)?"
                .formatted(VAGUE_ID, THING, IDENTIFIER, WORD_OF_ITS_OWN));

    /** Also such as device, which may hold an id or may hold "iPhone". */
    static final Pattern ANY =
        Pattern.compile(
            CLEAR.pattern()
                + "|.*(device|cookie|card|phone|mobile)(no|nr|num|key|ref|value)?s?\\d?|fp|mac|tel|pan|.*"
                + VAGUE_ID);

    /**
     * A value that is a flag, a model, a brand, a phrase or a last few digits, and so is many
     * strangers'.
     */
    static final Pattern CATEGORY =
        Pattern.compile(
            "(?i)^(.|yes|no)$|\\p{L}{2} |\\p{L}/\\d|^(mobile|desktop|tablet|laptop|phone|web|app|pc"
                + "|tv|other|credit|debit|prepaid|mac|ios|linux|chrome|safari|firefox|edge|visa"
                + "|mastercard|amex|discover)$|^(iphone|ipad|macbook|android|windows|samsung|pixel"
                + "|galaxy|sm-|[*x\u2022]{4})");
  }
}
