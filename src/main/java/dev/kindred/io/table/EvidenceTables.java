package dev.kindred.io.table;

import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.VisitEntry;
import dev.kindred.explain.Key;
import dev.kindred.explain.KeyUse;
import dev.kindred.explain.Totals;
import dev.kindred.model.Kinds;
import dev.kindred.model.UserTotals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decodes the tables that {@code --evidence} adds to a result. Without it they are empty. */
public final class EvidenceTables {
  private final StoredResult result;
  private final Kinds kinds;

  public EvidenceTables(StoredResult result) {
    this.result = result;
    kinds = result.summary().kinds();
  }

  /** Says whether the result has a table of totals. */
  public boolean hasTotals() {
    return result.has(Table.USER_TOTALS);
  }

  public Map<String, Totals> totalsOf(Collection<String> users) throws IOException {
    Map<String, Totals> totals = new HashMap<>();
    result.find(
        Table.USER_TOTALS,
        users,
        record -> {
          UserTotals stored = readTotals(record);
          totals.put(stored.getUserId(), Totals.of(stored, kinds));
        });
    return totals;
  }

  /** Returns each of these users' shared keys. A user with none is absent. */
  public Map<String, List<KeyUse>> keysOf(Collection<String> users) throws IOException {
    Map<String, List<KeyUse>> keys = new HashMap<>();
    var visit = new VisitEntry();
    result.find(
        Table.USER_EVIDENCE,
        users,
        record -> {
          int keyUsers = readUse(record, visit);
          String user = visit.user.toString();
          Key key = Key.of(visit.key, keyUsers, kinds);
          keys.computeIfAbsent(user, unused -> new ArrayList<>())
              .add(new KeyUse(user, key, visit.logins, visit.firstOrNull(), visit.lastOrNull()));
        });
    return keys;
  }

  /** Returns the first shared keys in a range of binary keys, each with its first users by id. */
  public Map<Key, List<String>> usersBetween(Slice first, Slice last, int mostKeys, int mostUsers)
      throws IOException {
    Map<Key, List<String>> found = new LinkedHashMap<>();
    var binary = new Slice();
    try (TableCursor records = result.scan(Table.IP_EVIDENCE, first)) {
      Cursor record = records.next();
      while (found.size() < mostKeys
          && record != null
          && record.peekString(binary).compare(last) <= 0) {
        Slice key = Slice.of(binary.copy());
        var users = new TreeSet<Slice>(Slice::compare);
        int allUsers;
        do { // A key with many users has several records.
          allUsers = readKeyUsers(record, user -> keepIfAmongFirst(user, users, mostUsers));
          record = records.next();
        } while (record != null && record.peekString(binary).sameAs(key));
        found.put(Key.of(key, allUsers, kinds), users.stream().map(Slice::toString).toList());
      }
    }
    return found;
  }

  private static void keepIfAmongFirst(Slice user, NavigableSet<Slice> first, int most) {
    if (first.size() < most || (most > 0 && user.compare(first.last()) < 0)) {
      first.add(Slice.of(user.copy()));
      if (first.size() > most) {
        first.pollLast();
      }
    }
  }

  /** Reads a {@code UserEvidence} record, and returns its key's number of users. */
  private static int readUse(Cursor record, VisitEntry into) {
    record.readString(into.user);
    record.readString(into.key);
    int keyUsers = record.readInt();
    into.readStoredPeriod(record);
    return keyUsers;
  }

  /**
   * Reads an {@code IpEvidence} record. Returns the number of users in all of its key's records.
   */
  static int readKeyUsers(Cursor record, Consumer<Slice> user) {
    record.skipString();
    int allUsers = record.readInt();
    var id = new Slice();
    for (int count = record.readInt(); count > 0; count--) {
      user.accept(record.readString(id));
    }
    record.readInt(); // The array's end.
    return allUsers;
  }

  /** Moves past a {@code UserEvidence} record. A look-up passes hundreds, so it makes no object. */
  static void skipUse(Cursor record) {
    record.skipString();
    record.skipString();
    skipNumbers(record, 2);
    skipTimes(record);
  }

  static void skipTotals(Cursor record) {
    record.skipString();
    skipNumbers(record, record.readInt() + 1); // An array's items, and its end.
    skipNumbers(record, record.readInt() + 1);
    skipTimes(record);
  }

  /** A time begins with 1 if a number follows, and with 0 if it is null. */
  private static void skipTimes(Cursor record) {
    skipNumbers(record, record.readInt());
    skipNumbers(record, record.readInt());
  }

  private static void skipNumbers(Cursor record, int count) {
    for (int i = 0; i < count; i++) {
      record.readNumber();
    }
  }

  private static UserTotals readTotals(Cursor record) {
    return new UserTotals(
        record.readString(new Slice()).toString(),
        readArray(record, record::readNumber),
        readArray(record, record::readInt),
        readTime(record),
        readTime(record));
  }

  private static <T> List<T> readArray(Cursor record, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    for (int count = record.readInt(); count > 0; count--) {
      items.add(item.get());
    }
    record.readInt(); // The array's end.
    return items;
  }

  private static @Nullable Long readTime(Cursor record) {
    return record.readInt() == 0 ? null : record.readNumber();
  }
}
