package dev.kindred.login;

import dev.kindred.address.Keys;
import dev.kindred.bytes.Cursor;
import dev.kindred.entry.Layout;
import dev.kindred.entry.VisitEntry;
import dev.kindred.model.Login;
import dev.kindred.shuffle.task.Codec;
import dev.kindred.types.Types;
import java.util.function.Consumer;
import org.apache.crunch.types.PType;

/**
 * Logins, packed as {@link VisitEntry}s. An entry that counts several gives one login at its first
 * time, and the others at its last.
 *
 * @param kind the number of the one kind of key that is decoded
 */
public record LoginCodec(Layout layout, int kind) implements Codec<Login> {
  @Override
  public String name() {
    return "logins";
  }

  @Override
  public PType<Login> type() {
    return Types.logins();
  }

  @Override
  public void decode(Cursor entries, Consumer<Login> out) {
    var entry = new VisitEntry();
    while (entries.hasMore()) {
      entry.read(entries, layout);
      for (long i = 0; i < entry.logins && Keys.kind(entry.key) == kind; i++) {
        Long time = i == 0 ? entry.firstOrNull() : entry.lastOrNull();
        out.accept(new Login(entry.user.toString(), Keys.text(entry.key), time));
      }
    }
  }
}
