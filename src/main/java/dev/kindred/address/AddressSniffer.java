package dev.kindred.address;

import dev.kindred.bytes.Slice;

/** Tells whether a cell looks like one of an IP column: it holds dotted or colon addresses. */
public final class AddressSniffer {
  private final AddressList list = new AddressList();
  private final AddressParser parser = new AddressParser();
  private final Slice entry = new Slice();

  public boolean beginsWithAddress(Slice cell) {
    list.reset(cell);
    return list.next(entry) && parser.parseWritten(entry);
  }

  public boolean holdsAddress(String cell) {
    return count(cell, true) > 0;
  }

  public boolean holdsOnlyAddresses(String cell) {
    return holdsAddress(cell) && count(cell, false) == 0;
  }

  private int count(String cell, boolean addresses) {
    int count = 0;
    list.reset(Slice.of(cell));
    while (list.next(entry)) {
      count += parser.parseWritten(entry) == addresses ? 1 : 0;
    }
    return count;
  }
}
