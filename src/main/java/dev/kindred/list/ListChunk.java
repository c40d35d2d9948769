package dev.kindred.list;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.Layout;
import dev.kindred.entry.VisitEntry;
import java.util.function.Predicate;

/**
 * Some or all of one key's users, packed: the key's number of users, the number of members in this
 * chunk, the key itself if it is needed, and the members as one string.
 *
 * <p>A member is an id, after the fields that the {@link Layout} asks for. Those have a fixed
 * width, so they can be found from the id's offset. One instance is reused for every chunk.
 */
public final class ListChunk {
  private static final Slice NO_KEY = new Slice();

  private final Layout layout;
  private final int fieldBytes;
  private final Slice key = new Slice();
  private final Slice members = new Slice();
  private final Cursor cursor = new Cursor();
  private final Bytes pending = new Bytes();
  private int keyUsers;
  private int count;
  private boolean whole;

  public ListChunk(Layout layout) {
    this.layout = layout;
    fieldBytes = layout.bytes();
  }

  /** Starts a chunk to be written. */
  void begin(int usersOfKey) {
    keyUsers = usersOfKey;
    pending.clear();
    count = 0;
  }

  /** Adds a member, and returns the chunk's size in bytes. */
  int add(VisitEntry visit) {
    visit.writeFields(pending, layout);
    pending.putString(visit.user);
    count++;
    return pending.size();
  }

  /** A chunk that is not the whole list always has its key, by which the others are found. */
  void write(Slice itsKey, boolean withKey, Bytes out) {
    out.putNumber(keyUsers);
    out.putNumber(count);
    out.putString(count == keyUsers && !withKey ? NO_KEY : itsKey);
    out.putString(pending.view(0, members));
  }

  public void read(Cursor in) {
    keyUsers = in.readInt();
    count = in.readInt();
    whole = count == keyUsers;
    in.readString(key);
    cursor.set(in.readString(members));
  }

  /** Says whether the chunk that was read is its key's only one. */
  public boolean isWhole() {
    return whole;
  }

  public int count() {
    return count;
  }

  public int keyUsers() {
    return keyUsers;
  }

  public Slice key() {
    return key;
  }

  /** Returns all the members, end to end. */
  public Slice members() {
    return members;
  }

  /** Puts the next member's id into {@code id}. Returns false after the last, and starts again. */
  public boolean nextId(Slice id) {
    if (!cursor.hasMore()) {
      rewind();
      return false;
    }
    cursor.skip(fieldBytes);
    cursor.readString(id);
    return true;
  }

  public void rewind() {
    cursor.set(members);
  }

  /** Drops the other members of the chunk that was read. */
  public void retain(Predicate<Slice> wanted) {
    var id = new Slice();
    pending.clear();
    count = 0;
    for (int from = members.from(); nextId(id); from = id.to()) {
      if (wanted.test(id)) {
        pending.put(id.array(), from, id.to() - from);
        count++;
      }
    }
    cursor.set(pending.view(0, members));
  }

  boolean nextMember(VisitEntry member) {
    if (!cursor.hasMore()) {
      return false;
    }
    member.readFields(cursor, layout);
    cursor.readString(member.user);
    return true;
  }
}
