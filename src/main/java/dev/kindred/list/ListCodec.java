package dev.kindred.list;

import dev.kindred.address.Keys;
import dev.kindred.bytes.Cursor;
import dev.kindred.entry.Layout;
import dev.kindred.entry.VisitEntry;
import dev.kindred.model.ListMember;
import dev.kindred.shuffle.task.Codec;
import dev.kindred.types.Types;
import java.util.function.Consumer;
import org.apache.crunch.types.PType;

/** Lists of users, packed as {@link ListChunk}s. A list's records are its members' visits. */
public record ListCodec(Layout layout) implements Codec<ListMember> {
  @Override
  public String name() {
    return "lists";
  }

  @Override
  public PType<ListMember> type() {
    return Types.records(ListMember.class);
  }

  @Override
  public void decode(Cursor entries, Consumer<ListMember> out) {
    var chunk = new ListChunk(layout);
    var member = new VisitEntry();
    while (entries.hasMore()) {
      chunk.read(entries);
      String key = Keys.text(chunk.key());
      while (chunk.nextMember(member)) {
        out.accept(
            new ListMember(
                key,
                member.user.toString(),
                chunk.keyUsers(),
                member.userKeys,
                member.firstOrNull(),
                member.lastOrNull(),
                Keys.kind(chunk.key()),
                member.share));
      }
    }
  }
}
