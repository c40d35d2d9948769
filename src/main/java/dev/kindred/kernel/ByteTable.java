package dev.kindred.kernel;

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

  public int size() {
    return size;
  }

  /** Returns roughly the heap that the strings take. */
  public long bytes() {
    return text.size() + 40L * size;
  }

  /** Returns the string's number, which is the former {@link #size} if the string is new. */
  public int add(Slice string) {
    int hash = hash(string);
    int slot = slotOf(hash, string);
    int found = (int) slots[slot] - 1;
    return found != ABSENT ? found : insert(slot, hash, string);
  }

  /** Returns the string's number, or {@link #ABSENT}. */
  public int find(Slice string) {
    return (int) slots[slotOf(hash(string), string)] - 1;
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

  private static int hash(Slice string) {
    return (int) (string.hash(SEED) >>> 32);
  }

  private int slotOf(int hash, Slice string) {
    int mask = slots.length - 1;
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      long held = slots[slot];
      if (held == 0 || ((int) (held >>> 32) == hash && is((int) held - 1, string))) {
        return slot;
      }
    }
  }

  private boolean is(int number, Slice string) {
    int start = starts[number];
    return starts[number + 1] - start == string.length()
        && Words.equal(text.array(), start, string.array(), string.from(), string.length());
  }

  private int insert(int slot, int hash, Slice string) {
    text.put(string);
    starts[++size] = text.size();
    slots[slot] = ((long) hash << 32) | size;
    if (size == slots.length / 2) {
      grow();
    }
    return size - 1;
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
