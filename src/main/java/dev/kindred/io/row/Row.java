package dev.kindred.io.row;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The wanted cells of one row, as UTF-8, each in the slot of its column. One instance is reused for
 * every row. A cell is invalid UTF-8 where the file did not decode, so whoever uses it must check.
 */
public final class Row {
  /** A row may be this large. */
  public static final int LARGEST = 64 << 20;

  /** A typed timestamp is this sign and then epoch milliseconds. */
  public static final char TIMESTAMP_SIGN = '@';

  /** Separates the entries of an array within its cell, in every format. It is Hive's Ctrl-B. */
  public static final char ENTRY_SEPARATOR = '\2';

  /** Ends the fault of a cell that has a line break where none belongs. */
  public static final String STRAY_QUOTE =
      "so a stray quote may have swallowed rows. If quotes are ordinary characters in this file, give --no-quotes";

  public static final String TOO_LARGE = "the row is over 64 MiB";

  // Slot s is bytes bounds[2s] to bounds[2s + 1] of the reader's own buffer, if it lends one, and
  // otherwise of `data`.
  private byte @Nullable [] lent;
  private final Bytes data = new Bytes();
  private final int[] bounds;
  private final int[] addressSlots;
  private int[] outcomeSlots = {};
  private @Nullable String fault;
  private long faultyRows;
  private boolean login;

  /** {@code addressSlots} are the slots of the IP columns, whose text may be a list; -1 is none. */
  public Row(int slots, int... addressSlots) {
    bounds = new int[2 * slots];
    this.addressSlots = Arrays.stream(addressSlots).filter(slot -> slot >= 0).toArray();
  }

  /** Points {@code into} at a cell. A null or absent one is empty. */
  public Slice get(int slot, Slice into) {
    return into.set(
        lent != null ? lent : data.array(),
        bounds[2 * slot],
        bounds[2 * slot + 1] - bounds[2 * slot]);
  }

  /** Says what is wrong with a malformed row, or returns null. */
  public @Nullable String fault() {
    return fault;
  }

  /** Returns how many of the file's rows a malformed row may have swallowed, itself included. */
  public long faultyRows() {
    return faultyRows;
  }

  /** Returns false for a line of a raw log that is about something else. */
  public boolean isLogin() {
    return login;
  }

  /** Says whether a slot is that of an IP column. */
  public boolean holdsAddresses(int slot) {
    for (int addressSlot : addressSlots) {
      if (addressSlot == slot) {
        return true;
      }
    }
    return false;
  }

  /**
   * Names the slots that say whether a login succeeded, in which absent is not the same as blank.
   */
  public void setOutcomeSlots(int[] slots) {
    outcomeSlots = slots;
  }

  public int[] outcomeSlots() {
    return outcomeSlots;
  }

  /**
   * Begins a row whose cells lie in this buffer. Every such row must {@link #set} the same slots.
   */
  void clear(byte[] buffer) {
    if (lent != buffer) {
      clear();
      lent = buffer;
    }
  }

  void set(int slot, int from, int to) {
    bounds[2 * slot] = from;
    bounds[2 * slot + 1] = to;
  }

  public void clear() {
    lent = null;
    data.clear();
    for (int i = 0; i < bounds.length; i++) { // Quicker than Arrays.fill for so few.
      bounds[i] = 0;
    }
    fault = null;
    login = true;
  }

  /** Says whether the row has an IP or a key, and another cell, as only a login would. */
  public boolean seemsFilled() {
    int filled = 0;
    boolean linked = !holdsAddresses();
    for (int slot = 0; slot < bounds.length / 2; slot++) {
      if (bounds[2 * slot] < bounds[2 * slot + 1]) {
        filled++;
        linked |= holdsAddresses(slot);
      }
    }
    return linked && filled > 1;
  }

  /** Says whether any slot is that of an IP column. */
  public boolean holdsAddresses() {
    return addressSlots.length > 0;
  }

  public void setFault(String what) {
    setFault(what, 1);
  }

  public void setFault(String what, long rows) {
    fault = what;
    faultyRows = rows;
  }

  public void setNotALogin() {
    login = false;
  }

  /** Adds a value to a cell. With every adder, a second value makes the cell an array. */
  public void add(int slot, char[] text, int from, int length) {
    if (length > 0) {
      begin(slot);
      Utf8.encode(text, from, length, data);
      end(slot);
    }
  }

  public void add(int slot, byte[] utf8, int from, int length) {
    if (length > 0) {
      begin(slot);
      data.put(utf8, from, length);
      end(slot);
    }
  }

  public void add(int slot, Slice utf8) {
    add(slot, utf8.array(), utf8.from(), utf8.length());
  }

  public void add(int slot, String text) {
    add(slot, text.toCharArray(), 0, text.length());
  }

  public void addNumber(int slot, long number) {
    begin(slot);
    data.putDecimal(number);
    end(slot);
  }

  public void addFloat(int slot, float number) {
    addInexact(slot, number, Math.ulp(number));
  }

  public void addDouble(int slot, double number) {
    addInexact(slot, number, Math.ulp(number));
  }

  public void addDecimal(int slot, BigDecimal number) {
    add(slot, number.stripTrailingZeros().toPlainString());
  }

  public void addDate(int slot, long epochDay) {
    add(slot, LocalDate.ofEpochDay(epochDay).toString());
  }

  public void addTimestamp(int slot, long epochMillis) {
    begin(slot);
    data.putByte(TIMESTAMP_SIGN);
    data.putDecimal(epochMillis);
    end(slot);
  }

  /** A data frame turns a column of integers into floats as soon as one of them is null. */
  private void addInexact(int slot, double number, double step) {
    if (step > 1) {
      setFault("a large float has lost its last digits. Store ids as strings or integers");
    } else if (!Double.isNaN(number)) {
      addDecimal(slot, BigDecimal.valueOf(number));
    }
  }

  private void begin(int slot) {
    int start = bounds[2 * slot];
    int end = bounds[2 * slot + 1];
    if (start == end || end != data.size()) {
      bounds[2 * slot] = data.size();
    }
    if (start != end) {
      if (end != data.size()) {
        data.put(data.array(), start, end - start);
      }
      data.putByte(ENTRY_SEPARATOR);
    }
  }

  private void end(int slot) {
    bounds[2 * slot + 1] = data.size();
  }
}
