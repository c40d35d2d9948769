package dev.kindred.io.log;

import dev.kindred.model.Kinds;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The columns that are read from one file. Where a value can come from several columns, a row's
 * first one that is not missing is taken.
 *
 * @param ips each IP of a row, with the columns that it can come from
 * @param keys the column of each other kind of key, by the name of the kind
 * @param ofFolders the columns that the names of the file's folders add. Its own columns win
 * @param vendor the name of the vendor whose export this is, or empty
 * @param noUser what stands in place of a user, or empty
 * @param sampled true if a later record may have columns that the first ones lack
 */
record Columns(
    List<String> user,
    List<List<String>> ips,
    Map<String, String> keys,
    List<String> time,
    List<ValueRule> rules,
    List<String> ofFolders,
    String vendor,
    String noUser,
    UserKind userKind,
    boolean sampled)
    implements Serializable {

  /** Returns these columns for a run that links by these kinds, and by no others. */
  Columns forKinds(Kinds kinds) {
    var own = new ColumnNames(List.copyOf(keys.keySet()));
    Map<String, String> read = new LinkedHashMap<>();
    for (String kind : kinds.columns()) {
      Optional<String> column = own.find(kind).map(keys::get);
      if (column.isPresent() || sampled) {
        read.put(kind, column.orElse(kind));
      }
    }
    return new Columns(
        user,
        kinds.ips() ? ips : List.of(),
        read,
        time,
        rules,
        ofFolders,
        vendor,
        noUser,
        userKind,
        sampled);
  }

  /** Returns the columns that say whether a login succeeded. */
  List<String> outcome() {
    return rules.stream()
        .filter(rule -> rule instanceof ValueRule.Outcome)
        .flatMap(rule -> rule.columns().stream())
        .toList();
  }

  /** Returns each of the file's own columns that is read, once. */
  List<String> ofFile() {
    List<List<String>> all = new ArrayList<>(List.of(user));
    all.addAll(ips);
    all.addAll(List.of(List.copyOf(keys.values()), time));
    rules.forEach(rule -> all.add(rule.columns()));
    return all.stream()
        .flatMap(List::stream)
        .filter(name -> !ofFolders.contains(name))
        .distinct()
        .toList();
  }
}
