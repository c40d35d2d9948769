package dev.kindred.explain;

import dev.kindred.address.Keys;
import dev.kindred.bytes.Slice;
import dev.kindred.model.IdOrder;
import dev.kindred.model.Kinds;
import java.util.Comparator;

/**
 * Something that several users share, such as an IP or a device.
 *
 * @param kind a name among the run's {@link Kinds}
 * @param users the users who kept the key, which {@code --frequent-ips} can make fewer than used it
 */
public record Key(String kind, String text, int users) {
  static final Comparator<Key> RAREST_FIRST =
      Comparator.comparingInt(Key::users)
          .thenComparing(Key::kind, IdOrder::compare)
          .thenComparing(Key::text, IdOrder::compare);

  /** Decodes a key from the binary form of {@link Keys}. */
  public static Key of(Slice binary, int users, Kinds kinds) {
    return new Key(kinds.name(Keys.kind(binary)), Keys.text(binary), users);
  }
}
