package dev.kindred.bytes;

import java.util.Arrays;

/** A growing buffer that packs numbers and strings as Avro does. {@link Cursor} reads them. */
public final class Bytes {
  // After reserve(n), n + SLACK bytes are free, so that short values are written as whole words.
  private static final int SLACK = Words.OVERRUN;

  // The length of a shorter string takes one byte.
  private static final int SHORT = 64;

  private static final int LONGEST_NUMBER = 10;
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 2 * SLACK;

  private byte[] array;
  private int size;

  public Bytes() {
    this(64);
  }

  public Bytes(int capacity) {
    array = new byte[capacity + 2 * SLACK];
  }

  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  public Bytes clear() {
    size = 0;
    return this;
  }

  /** Makes room for {@code count} more bytes, and returns the array to write them to. */
  private byte[] reserve(int count) {
    if (count > array.length - size - SLACK) {
      grow(count);
    }
    return array;
  }

  /** Points {@code view} at all that lies after {@code from}. */
  public Slice view(int from, Slice view) {
    return view.set(array, from, size - from);
  }

  public void putByte(int value) {
    reserve(1)[size++] = (byte) value;
  }

  /** Writes an Avro int or long, which takes one byte from -64 to 63. */
  public void putNumber(long value) {
    byte[] to = reserve(LONGEST_NUMBER);
    int at = size;
    long bits = (value << 1) ^ (value >> 63);
    while ((bits & ~0x7fL) != 0) {
      to[at++] = (byte) (bits | 0x80);
      bits >>>= 7;
    }
    to[at] = (byte) bits;
    size = at + 1;
  }

  /** Writes eight bytes, as Avro does for the bits of a double. */
  public void putWord(long word) {
    putWord(word, Long.BYTES);
  }

  /** Writes the lowest {@code count} bytes of a word. */
  public void putWord(long word, int count) {
    Words.set(reserve(Long.BYTES), size, word);
    size += count;
  }

  public void put(byte[] bytes, int from, int length) {
    Words.copy(bytes, from, reserve(length), size, length);
    size += length;
  }

  public void put(Slice bytes) {
    put(bytes.array(), bytes.from(), bytes.length());
  }

  /** Writes characters if they are all ASCII. Otherwise it writes nothing, and returns false. */
  public boolean putAscii(char[] text, int from, int length) {
    byte[] to = reserve(length);
    int all = 0;
    for (int i = 0; i < length; i++) {
      all |= text[from + i];
      to[size + i] = (byte) text[from + i];
    }
    size += all < 0x80 ? length : 0;
    return all < 0x80;
  }

  /** Writes an Avro string or bytes value: the length, then the bytes. */
  public void putString(Slice bytes) {
    int length = bytes.length();
    if (length < SHORT) {
      byte[] to = reserve(1 + length);
      to[size] = (byte) (length << 1);
      Words.copy(bytes.array(), bytes.from(), to, size + 1, length);
      size += 1 + length;
    } else {
      putNumber(length);
      put(bytes);
    }
  }

  /**
   * Copies Avro strings, and writes {@code suffix} after each. The strings begin at {@code (int)
   * offsets[picks[i]]} of {@code source}, for i in {@code [from, to)}.
   */
  public void putStrings(
      byte[] source, long[] offsets, int[] picks, int from, int to, Bytes suffix) {
    long suffixLow = Words.get(suffix.array, 0);
    long suffixHigh = Words.get(suffix.array, Long.BYTES);
    int suffixSize = suffix.size;
    int lastQuick = suffixSize <= SLACK ? source.length - SLACK : -1;
    int room =
        Math.multiplyExact(to - from, 2 * SLACK); // Enough for all that are copied as whole words.
    byte[] into = reserve(room);
    int end = size;
    for (int i = from; i < to; i++) {
      int at = (int) offsets[picks[i]];
      int packed = Offsets.afterString(source, at) - at;
      if (packed <= SLACK && at <= lastQuick) {
        Words.copyTwoWords(source, at, into, end);
        Words.set(into, end + packed, suffixLow);
        Words.set(into, end + packed + Long.BYTES, suffixHigh);
        end += packed + suffixSize;
      } else {
        size = end;
        put(source, at, packed);
        put(suffix.array, 0, suffixSize);
        into = reserve(room);
        end = size;
      }
    }
    size = end;
  }

  /** Writes a number as decimal text. */
  public void putDecimal(long value) {
    if (value < 0) {
      put(Slice.of(Long.toString(value)));
      return;
    }
    int digits = 1;
    for (long limit = 10; digits < 19 && value >= limit; limit *= 10) {
      digits++;
    }
    byte[] to = reserve(digits);
    long rest = value;
    for (int at = size + digits - 1; at >= size; at--) {
      to[at] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    size += digits;
  }

  /** Starts a frame, which {@link Cursor#readFrame} can take without knowing what it holds. */
  public int beginFrame() {
    putWord(0, Integer.BYTES);
    return size;
  }

  /** Ends the frame for which {@link #beginFrame} returned {@code start}. */
  public void endFrame(int start) {
    int at = start - Integer.BYTES;
    Words.set(array, at, Words.get(array, at) | (size - start));
  }

  /** Writes a whole frame. */
  public void putFrame(Slice content) {
    putWord(content.length(), Integer.BYTES);
    put(content);
  }

  private void grow(int count) {
    long needed = (long) size + count + SLACK;
    if (needed > LARGEST_ARRAY) {
      throw new OutOfMemoryError("a buffer would pass 2 GiB");
    }
    array = Arrays.copyOf(array, (int) Math.min(Math.max(needed, size * 2L), LARGEST_ARRAY));
  }
}
