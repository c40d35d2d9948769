package dev.kindred.rank;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.bytes.Words;
import dev.kindred.visit.Layout;
import dev.kindred.visit.VisitEntry;

/**
 * Some or all of one IP's users, as they travel to a shard: the IP's number of users, the number of
 * members in this chunk, the IP's key if there are other chunks, and the members as one string.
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
  private int ipUsers;
  private int count;

  public ListChunk(Layout layout) {
    this.layout = layout;
    fieldBytes = (layout.sized() ? Integer.BYTES : 0) + (layout.timed() ? 2 * Long.BYTES : 0);
  }

  /** Starts a chunk to be written. */
  public void begin() {
    pending.clear();
    count = 0;
  }

  /** Adds a member, and returns the chunk's size in bytes. */
  public int add(VisitEntry visit) {
    if (layout.timed()) {
      pending.putWord(visit.first);
      pending.putWord(visit.last);
    }
    if (layout.sized()) {
      pending.putWord(visit.userIps, Integer.BYTES);
    }
    pending.putString(visit.user);
    count++;
    return pending.size();
  }

  public void write(Slice ip, int users, Bytes out) {
    ipUsers = users;
    out.putNumber(users);
    out.putNumber(count);
    out.putString(isWhole() ? NO_KEY : ip);
    out.putString(pending.view(0, members));
  }

  public void read(Cursor in) {
    ipUsers = in.readInt();
    count = in.readInt();
    in.readString(key);
    cursor.set(in.readString(members));
  }

  /** Says whether the chunk that was read or written is its IP's only one. */
  public boolean isWhole() {
    return count == ipUsers;
  }

  int count() {
    return count;
  }

  /** Puts the next id of the chunk that was read into {@code id}. Returns false after the last. */
  public boolean nextMember(Slice id) {
    if (!cursor.hasMore()) {
      return false;
    }
    cursor.skip(fieldBytes);
    cursor.readString(id);
    return true;
  }

  int ipUsers() {
    return ipUsers;
  }

  Slice key() {
    return key;
  }

  Slice members() {
    return members;
  }

  int fieldBytes() {
    return fieldBytes;
  }

  long first(byte[] data, int idOffset) {
    return Words.get(data, idOffset - fieldBytes);
  }

  long last(byte[] data, int idOffset) {
    return Words.get(data, idOffset - fieldBytes + Long.BYTES);
  }

  int userIps(byte[] data, int idOffset) {
    return layout.sized() ? (int) Words.get(data, idOffset - Integer.BYTES) : 0;
  }
}
