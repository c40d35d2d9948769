package dev.kindred.io.row;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Leads from the nested fields of a record to the slots of the wanted columns, named a.b.c. */
public final class ColumnTree {
  private static final int REMEMBERED_FIELDS = 1000;
  public static final ColumnTree UNWANTED = new ColumnTree(List.of(), null);

  private final List<String> wanted;
  private final String prefix;
  private final int slot;
  private final Map<String, ColumnTree> fields = new HashMap<>();

  /** Returns the tree of a whole record. */
  public static ColumnTree of(List<String> wanted) {
    return new ColumnTree(wanted, null);
  }

  private ColumnTree(List<String> wanted, @Nullable String name) {
    this.wanted = wanted;
    prefix = name == null ? "" : name + ".";
    slot = name == null ? -1 : wanted.indexOf(name);
  }

  /** Returns the slot for a value here, or -1. */
  public int slot() {
    return slot;
  }

  /** Says whether anything here or below is wanted. */
  public boolean isWanted() {
    return this != UNWANTED;
  }

  public ColumnTree field(String name) {
    if (!isWanted()) {
      return this;
    }
    ColumnTree field = fields.get(name);
    if (field == null) {
      String path = prefix + name;
      boolean leads = wanted.stream().anyMatch(column -> (column + ".").startsWith(path + "."));
      field = leads ? new ColumnTree(wanted, path) : UNWANTED;
      if (fields.size() < REMEMBERED_FIELDS) {
        fields.put(name, field);
      }
    }
    return field;
  }
}
