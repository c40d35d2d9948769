package dev.kindred.entry;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.bytes.Words;
import org.jspecify.annotations.Nullable;

/**
 * Some or all of one user's logins with one key, and their packed form: the user, the key, the
 * count, then what the {@link Layout} asks for. One instance is reused for every entry.
 */
public final class VisitEntry {
  /** {@link #first} where no login had a time. It loses to any time in {@code Math.min}. */
  public static final long NO_FIRST = Long.MAX_VALUE;

  /** {@link #last} where no login had a time. It loses to any time in {@code Math.max}. */
  public static final long NO_LAST = Long.MIN_VALUE;

  private static final int LARGEST_ONE_BYTE_NUMBER = 63;

  public final Slice user = new Slice();
  public final Slice key = new Slice();

  public long logins;
  public long first = NO_FIRST;
  public long last = NO_LAST;
  public int userKeys;
  public double share;

  public boolean hasTime() {
    return first != NO_FIRST;
  }

  /** Sets the times, which are both null if there are none. */
  public void setPeriod(@Nullable Long firstTime, @Nullable Long lastTime) {
    first = firstTime == null ? NO_FIRST : firstTime;
    last = lastTime == null ? NO_LAST : lastTime;
  }

  public @Nullable Long firstOrNull() {
    return hasTime() ? first : null;
  }

  public @Nullable Long lastOrNull() {
    return hasTime() ? last : null;
  }

  public void read(Cursor in, Layout layout) {
    in.readString(user);
    in.readString(key);
    logins = in.readNumber();
    readFields(in, layout);
  }

  /** Reads what {@link #writeFields} wrote. */
  public void readFields(Cursor in, Layout layout) {
    if (layout.timed()) {
      first = in.readWord();
      last = in.readWord();
    }
    if (layout.withShare()) {
      share = Double.longBitsToDouble(in.readWord());
    }
    if (layout.withKeyCount()) {
      userKeys = (int) Words.head(in.array(), in.position(), Integer.BYTES);
      in.skip(Integer.BYTES);
    }
  }

  /** {@link VisitBatch} finds these fields too, and must change with them. */
  public void write(Bytes out, Layout layout) {
    out.putString(user);
    out.putString(key);
    out.putNumber(logins);
    writeFields(out, layout);
  }

  /** Writes the optional fields. The ranking step finds them by their order and their widths. */
  public void writeFields(Bytes out, Layout layout) {
    if (layout.timed()) {
      out.putWord(first);
      out.putWord(last);
    }
    if (layout.withShare()) {
      out.putWord(Double.doubleToRawLongBits(share));
    }
    if (layout.withKeyCount()) {
      out.putWord(userKeys, Integer.BYTES);
    }
  }

  /**
   * Adds this entry to the packed one at {@code packed}, in place. Returns false, with nothing
   * changed, if that is another visit or its count would no longer fit in one byte.
   */
  public boolean addTo(Cursor packed, Layout layout, Slice scratch) {
    if (!packed.readString(scratch).sameAs(user) || !packed.readString(scratch).sameAs(key)) {
      return false;
    }
    byte[] array = packed.array();
    int countAt = packed.position();
    long sum = packed.readNumber() + logins;
    if (sum > LARGEST_ONE_BYTE_NUMBER) {
      return false;
    }
    array[countAt] = (byte) (sum << 1);
    if (layout.timed()) {
      Words.set(array, packed.position(), Math.min(first, packed.readWord()));
      Words.set(array, packed.position(), Math.max(last, packed.readWord()));
    }
    return true;
  }

  /** Writes the count and the times as the last three fields of a stored record. */
  public void writeStoredPeriod(Bytes out) {
    out.putNumber(logins);
    writeStoredTimes(out);
  }

  public void writeStoredTimes(Bytes out) {
    putNullable(first, out);
    putNullable(last, out);
  }

  /** Reads what {@link #writeStoredPeriod} wrote. */
  public void readStoredPeriod(Cursor in) {
    logins = in.readNumber();
    first = in.readInt() == 0 ? NO_FIRST : in.readNumber();
    last = in.readInt() == 0 ? NO_LAST : in.readNumber();
  }

  private void putNullable(long time, Bytes out) {
    out.putNumber(hasTime() ? 1 : 0);
    if (hasTime()) {
      out.putNumber(time);
    }
  }
}
