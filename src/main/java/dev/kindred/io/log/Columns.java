package dev.kindred.io.log;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * The columns that are read from one file. Where a role has several, a row's first value that is
 * not missing is taken.
 *
 * @param ofFolders the columns that the names of the file's folders add. Its own columns win
 * @param vendor the name of the vendor whose export this is, or empty
 * @param noUser what stands in place of a user, or empty
 * @param chain true if the IP column's name says that it holds proxy chains
 */
record Columns(
    List<String> user,
    List<String> ip,
    List<String> time,
    List<ValueRule> rules,
    List<String> ofFolders,
    String vendor,
    String noUser,
    UserKind userKind,
    boolean chain)
    implements Serializable {

  /** Returns the columns that say whether a login succeeded. */
  List<String> outcome() {
    return rules.stream()
        .filter(rule -> rule instanceof ValueRule.Outcome)
        .flatMap(rule -> rule.columns().stream())
        .toList();
  }

  /** Returns each of the file's own columns that is read, once. */
  List<String> ofFile() {
    return Stream.concat(Stream.of(user, ip, time), rules.stream().map(ValueRule::columns))
        .flatMap(List::stream)
        .filter(name -> !ofFolders.contains(name))
        .distinct()
        .toList();
  }
}
