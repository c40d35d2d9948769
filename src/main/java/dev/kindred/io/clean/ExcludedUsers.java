package dev.kindred.io.clean;

import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Slice;
import dev.kindred.model.IdText;
import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The users who are left out of the input. */
public final class ExcludedUsers implements Serializable {
  public static final ExcludedUsers NONE = new ExcludedUsers(Set.of());

  private static final long serialVersionUID = 1;

  private final String[] ids;

  /** Built once, and then only read, however many files and threads there are. */
  private transient @Nullable ByteTable table;

  public ExcludedUsers(Set<String> ids) {
    this.ids = ids.toArray(String[]::new);
  }

  public boolean isEmpty() {
    return ids.length == 0;
  }

  /** Returns the ids, cleaned as those of the input are. */
  public synchronized ByteTable table(boolean foldCase) {
    if (table == null || isEmpty()) {
      table = new ByteTable();
      for (String id : ids) {
        table.add(Slice.of(IdText.clean(id, foldCase)));
      }
    }
    return table;
  }
}
