package dev.kindred.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The kinds of key that link users in one run. Keys of different kinds never match.
 *
 * <p>Kinds have numbers: 0 is {@code ip}, whether it is used or not, and the columns follow from 1.
 *
 * @param ips whether IP addresses are one of the kinds
 * @param columns the other kinds, such as {@code device_id}
 */
public record Kinds(boolean ips, List<String> columns) implements Serializable {
  /** The name of the kind that all IP columns are. */
  public static final String IP = "ip";

  /** IP addresses, and nothing else. */
  public static final Kinds IPS = new Kinds(true, List.of());

  /** The most kinds. A key has one byte for its kind, and addresses take most of its values. */
  public static final int MOST = 64;

  public Kinds {
    columns = List.copyOf(columns);
    if (!ips && columns.isEmpty()) {
      throw new IllegalArgumentException("there must be at least one kind of key");
    }
    if (columns.size() >= MOST) {
      throw new IllegalArgumentException(
          "there can be at most %d kinds of key besides IPs".formatted(MOST - 1));
    }
    if (Set.copyOf(columns).size() < columns.size() || (ips && columns.contains(IP))) {
      throw new IllegalArgumentException("two kinds of key have one name, among " + columns);
    }
  }

  /** Returns the names of the kinds that are used, in the order of their numbers. */
  public List<String> names() {
    List<String> names = new ArrayList<>(ips ? List.of(IP) : List.of());
    names.addAll(columns);
    return names;
  }

  public boolean areSeveral() {
    return names().size() > 1;
  }

  /** Returns one more than the highest number of a kind. */
  public int limit() {
    return 1 + columns.size();
  }

  public String name(int number) {
    return number == 0 ? IP : columns.get(number - 1);
  }

  /** Returns a kind's number. It fails, and lists the kinds, if there is no such kind. */
  public int number(String name) {
    if (!names().contains(name)) {
      throw new IllegalArgumentException(
          "'%s' is not a kind of key here. The kinds are: %s"
              .formatted(name, String.join(", ", names())));
    }
    return 1 + columns.indexOf(name);
  }
}
