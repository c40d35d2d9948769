package dev.kindred.io.log;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * The columns that are read from one file. Where a role has several, a row's first value that is
 * not missing is taken.
 *
 * @param vendor the name of the vendor whose export this is, or empty
 * @param noUser what stands in place of a user, or empty
 * @param chain true if the IP column's name says that it holds proxy chains
 */
record Columns(
    List<String> user,
    List<String> ip,
    List<String> time,
    List<ValueRule> rules,
    String vendor,
    String noUser,
    UserKind userKind,
    boolean chain)
    implements Serializable {

  /** What the user column's name says of its values. Ids and names must not be mixed. */
  enum UserKind {
    ID,
    NAME,
    UNKNOWN
  }

  /** Returns the columns that say whether a login succeeded. */
  List<String> outcome() {
    return rules.stream()
        .filter(rule -> rule instanceof ValueRule.Outcome)
        .flatMap(rule -> rule.columns().stream())
        .toList();
  }

  /** Returns each column once. */
  List<String> all() {
    return Stream.concat(Stream.of(user, ip, time), rules.stream().map(ValueRule::columns))
        .flatMap(List::stream)
        .distinct()
        .toList();
  }
}
