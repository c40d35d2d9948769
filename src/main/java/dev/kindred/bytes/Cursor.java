package dev.kindred.bytes;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads what {@link Bytes} or Avro wrote. */
public final class Cursor {
  private byte[] array = {};
  private int position;
  private int end;

  public static Cursor of(ByteBuffer buffer) {
    int from = buffer.arrayOffset() + buffer.position();
    return new Cursor().set(buffer.array(), from, from + buffer.remaining());
  }

  public Cursor set(byte[] bytes, int from, int to) {
    if (array != bytes) {
      array = bytes;
    }
    position = from;
    end = to;
    return this;
  }

  public Cursor set(Slice bytes) {
    return set(bytes.array(), bytes.from(), bytes.to());
  }

  public byte[] array() {
    return array;
  }

  public int position() {
    return position;
  }

  public int end() {
    return end;
  }

  public void seek(int to) {
    position = to;
  }

  public void skip(int count) {
    position += count;
  }

  public boolean hasMore() {
    return position < end;
  }

  /** Says whether all was read, and nothing beyond. */
  public boolean isAtEnd() {
    return position == end;
  }

  public long readNumber() {
    long bits = array[position++];
    if (bits < 0) {
      bits = readLongNumber(bits & 0x7f);
    }
    return (bits >>> 1) ^ -(bits & 1);
  }

  public int readInt() {
    return (int) readNumber();
  }

  public long readWord() {
    position += Long.BYTES;
    return Words.get(array, position - Long.BYTES);
  }

  public Slice readString(Slice into) {
    return take(readInt(), into);
  }

  /** Reads a string and stays in front of it. */
  public Slice peekString(Slice into) {
    int start = position;
    readString(into);
    position = start;
    return into;
  }

  public void skipString() {
    int length = readInt();
    position += length;
  }

  /** Reads all that was written between {@link Bytes#beginFrame} and {@link Bytes#endFrame}. */
  public Slice readFrame(Slice into) {
    int length = (int) Words.head(array, position, Integer.BYTES);
    position += Integer.BYTES;
    return take(length, into);
  }

  public ByteBuffer rest() {
    return ByteBuffer.wrap(array, position, end - position);
  }

  public byte[] copyRest() {
    return Arrays.copyOfRange(array, position, end);
  }

  private Slice take(int length, Slice into) {
    position += length;
    return into.set(array, position - length, length);
  }

  private long readLongNumber(long lowBits) {
    long bits = lowBits;
    for (int shift = 7; ; shift += 7) {
      long next = array[position++];
      bits |= (next & 0x7f) << shift;
      if (next >= 0) {
        return bits;
      }
    }
  }
}
