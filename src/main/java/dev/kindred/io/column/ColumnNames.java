package dev.kindred.io.column;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file's column names, searched without regard to case, spaces, {@code _}, {@code -} or dots. */
public final class ColumnNames {
  // Each role has tiers of usual names. The first tier that has any match decides.
  static final List<Set<String>> USER_IDS =
      tiers("userid", "uid useruuid accountid customerid memberid playerid");
  public static final List<Set<String>> USER_NAMES =
      tiers("username userprincipalname upn userlogin loginname accountname screenname");
  private static final List<Set<String>> USERS =
      tiers("user remoteuser", "login account member player", "email useremail emailaddress");
  public static final List<Set<String>> ANY_USER =
      Stream.of(USER_IDS, USER_NAMES, USERS).flatMap(List::stream).toList();

  public static final List<Set<String>> TIMES =
      tiers(
          "logintime logintimestamp loginat logindate loggedinat signintime",
          "timestamp eventtime eventtimestamp datetime",
          "time ts timeutc",
          "createdat createddatetime created",
          "date eventdate dateutc");

  private final List<String> names;
  private final List<String> keys;

  public ColumnNames(List<String> names) {
    this.names = names;
    keys = names.stream().map(ColumnNames::key).toList();
  }

  /** Returns the form in which names are compared. */
  public static String key(String name) {
    var key = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      if (" _-.,@()\u00a0".indexOf(name.charAt(i)) < 0) {
        key.append(Character.toLowerCase(name.charAt(i)));
      }
    }
    return key.toString();
  }

  /** Returns a name's words in lower case. They end at punctuation and in camelCase. */
  public static List<String> words(String name) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= name.length(); i++) {
      boolean gap = i == name.length() || !Character.isLetter(name.charAt(i));
      if (gap || (i > start && beginsWord(name, i))) {
        if (i > start) {
          words.add(name.substring(start, i).toLowerCase(Locale.ROOT));
        }
        start = gap ? i + 1 : i;
      }
    }
    return words;
  }

  /** Says whether a letter is a capital such as the S of loginStatus or of HTTPStatus. */
  private static boolean beginsWord(String name, int at) {
    return Character.isUpperCase(name.charAt(at))
        && (Character.isLowerCase(name.charAt(at - 1))
            || (at + 2 < name.length() && Character.isLowerCase(name.charAt(at + 1))));
  }

  /** Returns the words of a text that has one space between them. */
  public static Set<String> setOf(String words) {
    return Set.of(words.split(" ", -1));
  }

  /** Returns the key of a nested name's last part. */
  static String lastKey(String name) {
    return key(name.substring(name.lastIndexOf('.') + 1));
  }

  public static boolean isAmong(List<Set<String>> tiers, String name) {
    return !new ColumnNames(List.of(name)).usual(tiers).isEmpty();
  }

  public static boolean isNumber(@Nullable String column) {
    return column != null && column.matches("\\d{1,4}");
  }

  public List<String> all() {
    return names;
  }

  /** Returns the column that is written like this, or else the first whose name is alike. */
  public Optional<String> find(String name) {
    int index = names.contains(name) ? names.indexOf(name) : keys.indexOf(key(name));
    return index < 0 ? Optional.empty() : Optional.of(names.get(index));
  }

  /** Returns the prefixes under which one of some columns is found, the shortest first. */
  public List<String> prefixesOf(List<String> columns) {
    List<String> prefixes = new ArrayList<>();
    for (String column : columns) {
      String wanted = key(column);
      for (int i = 0; i < names.size(); i++) {
        String name = keys.get(i).endsWith(wanted) ? names.get(i) : "";
        for (int start = 0; start < name.length(); start = (name + ".").indexOf('.', start) + 1) {
          if (key(name.substring(start)).equals(wanted)) {
            prefixes.add(name.substring(0, start));
          }
        }
      }
    }
    prefixes.sort(Comparator.comparing(String::length));
    return prefixes;
  }

  /** Returns the column that has this number, counted from 1, if it is a number. */
  public Optional<String> numbered(@Nullable String column) {
    int number = isNumber(column) ? Integer.parseInt(column) : 0;
    return number >= 1 && number <= names.size()
        ? Optional.of(names.get(number - 1))
        : Optional.empty();
  }

  /** Returns the columns of the best tier that has any. A whole name beats a nested name's end. */
  public List<String> usual(List<Set<String>> tiers) {
    for (Set<String> tier : tiers) {
      List<String> whole = matching(tier, false);
      List<String> found = whole.isEmpty() ? matching(tier, true) : whole;
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  /** Returns the columns with one of these keys, or also those whose nested name ends in one. */
  private List<String> matching(Set<String> wanted, boolean byEnd) {
    List<String> found = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      if (wanted.contains(keys.get(i)) || (byEnd && endsIn(names.get(i), wanted))) {
        found.add(names.get(i));
      }
    }
    return found;
  }

  private static boolean endsIn(String name, Set<String> wanted) {
    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      if (wanted.contains(key(name.substring(dot + 1)))) {
        return true;
      }
    }
    return false;
  }

  private static List<Set<String>> tiers(String... words) {
    return Stream.of(words).map(ColumnNames::setOf).toList();
  }
}
