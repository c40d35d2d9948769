package dev.kindred.bytes;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** Numbers byte strings from 0, in the order in which they are first seen. */
public final class ByteTable {
  public static final int ABSENT = -1;

  private static final long SEED = 0x2545f4914f6cdd1dL;
  private static final int FIRST_SLOTS = 256;

  // Open addressing, at most half full. A slot is 0, or a string's 32-bit hash above its number
  // plus 1. String n is text[starts[n]..starts[n + 1]).
  private long[] slots = new long[FIRST_SLOTS];
  private int[] starts = new int[FIRST_SLOTS / 2 + 1];

  private final Bytes text = new Bytes();
  private int size;
  // The positions in a batch of the strings that seem new, and of those that seem known.
  private int[] newcomers = {};
  private int[] guessed = {};

  public int size() {
    return size;
  }

  /** Returns roughly the heap that the strings take. */
  public long bytes() {
    return text.size() + 40L * size;
  }

  /** Returns the string's number, which is the former {@link #size} if the string is new. */
  public int add(Slice string) {
    return add(string.array(), string.from(), string.length());
  }

  /**
   * Adds strings {@code data[from[i]..to[i])} and puts their numbers into {@code numbers}. New
   * strings get the next numbers, in no fixed order.
   *
   * <p>Whether a string is new cannot be predicted, and a wrong branch would make the processor
   * wait for one look-up after another. So each string first takes the number that its hash
   * suggests, with no such branch, and is compared afterwards.
   */
  public void addAll(byte[] data, int[] from, int[] to, int count, int[] numbers) {
    reserve(count);
    newcomers = IntArrays.grow(newcomers, count, 0);
    guessed = IntArrays.grow(guessed, count, 0);
    hashAll(data, from, to, count, numbers);
    int added = guessAll(numbers, count);
    store(data, from, to, added);
    correct(data, from, to, count - added, numbers);
  }

  /** Returns the string's number, or {@link #ABSENT}. */
  public int find(Slice string) {
    byte[] data = string.array();
    int hash = hash(data, string.from(), string.length());
    return (int) slots[slotOf(hash, data, string.from(), string.length())] - 1;
  }

  public Slice get(int number, Slice into) {
    return into.set(text.array(), starts[number], starts[number + 1] - starts[number]);
  }

  public void clear() {
    if (slots.length > FIRST_SLOTS && size < slots.length / 32) {
      slots = new long[slots.length / 2]; // One huge batch must not slow all the later ones.
    } else {
      Arrays.fill(slots, 0);
    }
    text.clear();
    size = 0;
  }

  /** Returns the array in which string n lies from {@code start(n)} to {@code start(n + 1)}. */
  public byte[] array() {
    return text.array();
  }

  public int start(int number) {
    return starts[number];
  }

  private static void hashAll(byte[] data, int[] from, int[] to, int count, int[] hashes) {
    for (int i = 0; i < count; i++) {
      hashes[i] = hash(data, from[i], to[i] - from[i]);
    }
  }

  /** Turns hashes into numbers, and returns how many of them are new. */
  private int guessAll(int[] hashes, int count) {
    long[] table = slots;
    int mask = table.length - 1;
    int known = size;
    int added = 0;
    for (int i = 0; i < count; i++) {
      long tag = (long) hashes[i] << 32;
      int slot = hashes[i] & mask;
      long held = table[slot];
      while (((held ^ tag) >>> 32) * (int) held != 0) { // It is taken, and by another hash.
        slot = (slot + 1) & mask;
        held = table[slot];
      }
      int isNew = ((int) held - 1) >>> 31;
      int number = (int) held - 1 + isNew * (known + added + 1);
      table[slot] = tag | (number + 1);
      hashes[i] = number;
      newcomers[added] = i;
      guessed[i - added] = i;
      added += isNew;
    }
    return added;
  }

  private void store(byte[] data, int[] from, int[] to, int added) {
    for (int n = 0; n < added; n++) {
      append(data, from[newcomers[n]], to[newcomers[n]] - from[newcomers[n]]);
    }
  }

  private void correct(byte[] data, int[] from, int[] to, int count, int[] numbers) {
    for (int n = 0; n < count; n++) {
      int i = guessed[n];
      if (!is(numbers[i], data, from[i], to[i] - from[i])) {
        numbers[i] = add(data, from[i], to[i] - from[i]);
      }
    }
  }

  private int add(byte[] data, int from, int length) {
    reserve(1);
    int hash = hash(data, from, length);
    int slot = slotOf(hash, data, from, length);
    if (slots[slot] == 0) {
      append(data, from, length);
      slots[slot] = ((long) hash << 32) | size;
    }
    return (int) slots[slot] - 1;
  }

  private static int hash(byte[] data, int from, int length) {
    return (int) (Words.hash(data, from, length, SEED) >>> 32);
  }

  private int slotOf(int hash, byte[] data, int from, int length) {
    int mask = slots.length - 1;
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      long held = slots[slot];
      if (held == 0 || ((int) (held >>> 32) == hash && is((int) held - 1, data, from, length))) {
        return slot;
      }
    }
  }

  private boolean is(int number, byte[] data, int from, int length) {
    int start = starts[number];
    return starts[number + 1] - start == length
        && Words.equal(text.array(), start, data, from, length);
  }

  private void append(byte[] data, int from, int length) {
    text.put(data, from, length);
    starts[++size] = text.size();
  }

  private void reserve(int more) {
    while (size + more > slots.length / 2) {
      grow();
    }
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 2];
    starts = Arrays.copyOf(starts, old.length + 1);
    int mask = slots.length - 1;
    for (long held : old) {
      if (held != 0) {
        int slot = (int) (held >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = held;
      }
    }
  }
}
