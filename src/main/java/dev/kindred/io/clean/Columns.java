package dev.kindred.io.clean;

import dev.kindred.io.column.ColumnNames;
import dev.kindred.io.column.UserKind;
import dev.kindred.io.outcome.OutcomeColumn;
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
 * @param sampled true if a later record may have columns that the first ones lack
 */
public record Columns(
    User user,
    List<List<String>> ips,
    Map<String, String> keys,
    List<String> time,
    List<Filter> filters,
    List<OutcomeColumn> outcomes,
    List<String> ofFolders,
    String vendor,
    boolean sampled)
    implements Serializable {

  /**
   * Where a row's user is.
   *
   * @param scope the columns within whose value a name is unique, such as an account's number
   * @param nobody a regex for what stands in place of a user, or empty
   * @param ignoresCase true if names that differ only in case are one user's
   */
  public record User(
      List<String> names, UserKind kind, List<String> scope, String nobody, boolean ignoresCase)
      implements Serializable {}

  /**
   * A {@code --where} on one of the file's columns.
   *
   * @param equal false if the cell must differ from the value
   * @param seen false if the first records of a JSON file lack the column
   */
  public record Filter(String name, boolean equal, String value, boolean seen)
      implements Serializable {}

  /** Returns these columns for a run that links by these kinds, and by no others. */
  public Columns forKinds(Kinds kinds) {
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
        filters,
        outcomes,
        ofFolders,
        vendor,
        sampled);
  }

  /** Returns each of the file's own columns that is read, once. */
  public List<String> ofFile() {
    List<String> all = new ArrayList<>(user.names);
    ips.forEach(all::addAll);
    all.addAll(keys.values());
    all.addAll(user.scope);
    all.addAll(time);
    filters.forEach(filter -> all.add(filter.name));
    outcomes.forEach(outcome -> all.addAll(outcome.names()));
    all.removeAll(ofFolders);
    return all.stream().distinct().toList();
  }
}
