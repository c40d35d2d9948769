package dev.kindred.address;

import dev.kindred.address.AddressRules.ChainEnd;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import dev.kindred.model.LeftOut;
import it.unimi.dsi.fastutil.ints.IntArrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads one cell after another into keys, each of which is a login: addresses by the {@link
 * AddressRules}, or the opaque keys of one kind.
 */
public final class IpCell {
  private final AddressRules rules;
  private final int kind;
  private final boolean canonical;
  private final @Nullable ChainEnd chainEnd;
  private final RangeSet excluded;

  private final AddressList list = new AddressList();
  private final AddressParser parser = new AddressParser();
  private final Slice entry = new Slice();
  private final Address visitor = new Address();

  // Key n is keys[ends[n]..ends[n + 1]).
  private final Bytes keys = new Bytes();
  private int[] ends = new int[16];
  private int count;
  private int entriesLeftOut;
  private LeftOut reason = LeftOut.NO_IP;
  private boolean longChain;
  private boolean seenOpaqueKeys;

  /** The end that counts in this cell, or null if it is no chain. */
  private @Nullable ChainEnd end;

  public IpCell(AddressRules rules) {
    this(rules, rules.isOpaque() ? 1 : 0, false);
  }

  private IpCell(AddressRules rules, int kind, boolean canonical) {
    this.rules = rules;
    this.kind = kind;
    this.canonical = canonical;
    chainEnd = canonical ? null : rules.chainEnd().orElse(null);
    // Of a stored network only whole ranges can be left out: its own addresses are gone.
    excluded =
        new RangeSet(
            rules.excluded().stream()
                .map(AddressRange::parse)
                .filter(range -> !canonical || range.holdsWholeIps(rules))
                .toList());
  }

  private IpCell(IpCell other) {
    rules = other.rules;
    kind = other.kind;
    canonical = other.canonical;
    chainEnd = other.chainEnd;
    excluded = other.excluded;
  }

  /** Returns another reader with these rules. A long list of exclusions is not parsed again. */
  public IpCell copy() {
    return new IpCell(this);
  }

  /** Returns a reader of the canonical text of IPs that have passed these rules before. */
  public static IpCell canonical(AddressRules rules) {
    return new IpCell(rules, rules.isOpaque() ? 1 : 0, true);
  }

  /** Returns a reader of opaque keys of the kind that has this number, from 1 up. */
  public static IpCell opaque(int kind) {
    return new IpCell(AddressRules.opaqueKeys(), kind, false);
  }

  /** Reads a trimmed cell, and returns its number of keys. */
  public int read(Slice cell) {
    keys.clear();
    count = 0;
    entriesLeftOut = 0;
    reason = LeftOut.NO_IP;
    longChain = false;
    end = chainEnd;
    if (kind > 0) {
      readOpaque(cell);
    } else if (parser.parsePlain(cell)) {
      take(parser.address());
    } else {
      list.reset(cell);
      while (list.next(entry)) {
        if (end == null && list.isForwardedHeader()) {
          end = ChainEnd.LAST;
        }
        // A range wider than an IP stands for several, and says too little.
        if (parser.parse(entry) && parser.prefix() >= rules.prefixOf(parser.address())) {
          take(parser.address());
        } else {
          leaveOut(LeftOut.NOT_AN_ADDRESS);
        }
      }
    }
    return count;
  }

  /**
   * Writes the key that {@link #read} would give, if the text is one key that needs no cleaning and
   * is kept, and says whether it was. It is not for proxy chains.
   */
  public boolean putIfPlain(byte[] text, int from, int to, Bytes out) {
    if (kind > 0) {
      boolean plain = OpaqueKeys.isPlain(entry.set(text, from, to - from));
      if (plain) {
        Keys.putOpaque(kind, entry, out);
        seenOpaqueKeys = true;
      }
      return plain;
    }
    Address address = parser.address();
    boolean plain = PlainAddresses.parse(text, from, to, address) && objectionTo(address) == null;
    if (plain) {
      address.putKey(rules.prefixOf(address), out);
    }
    return plain;
  }

  /** Returns the number of keys that the last cell gave. */
  public int count() {
    return count;
  }

  public Slice key(int index, Slice into) {
    return into.set(keys.array(), ends[index], ends[index + 1] - ends[index]);
  }

  /** Says why the cell gave no key. */
  public LeftOut reason() {
    return reason;
  }

  /** Says whether any cell of opaque keys so far was not empty. */
  public boolean hasSeenOpaqueKeys() {
    return seenOpaqueKeys;
  }

  public int entriesLeftOut() {
    return entriesLeftOut;
  }

  /** Says whether the last cell, or before the first every cell, is a proxy chain. */
  public boolean isChain() {
    return chainEnd != null || end != null;
  }

  /** Says whether the cell was a chain with several addresses that could be the visitor's. */
  public boolean isLongChain() {
    return longChain;
  }

  private void readOpaque(Slice cell) {
    seenOpaqueKeys |= !cell.isEmpty();
    if (canonical || !OpaqueKeys.isArray(cell)) {
      addOpaque(cell);
    } else {
      OpaqueKeys.elements(cell.toString()).forEach(element -> addOpaque(Slice.of(element)));
    }
  }

  private void addOpaque(Slice key) {
    if (canonical ? !key.isEmpty() : !OpaqueKeys.isMissing(key)) {
      Keys.putOpaque(kind, key, keys);
      endKey();
    }
  }

  private void take(Address address) {
    LeftOut objection = canonical && !excluded.contains(address) ? null : objectionTo(address);
    if (objection != null) {
      leaveOut(objection);
    } else if (end == null) {
      addKey(address);
    } else if (address.isPrivate()) {
      leaveOut(LeftOut.IGNORED_RANGE);
    } else {
      longChain |= count > 0 && !address.sameAs(visitor);
      if (count == 0 || end == ChainEnd.LAST) {
        visitor.set(address);
        keys.clear();
        count = 0;
        addKey(address);
      }
    }
  }

  private @Nullable LeftOut objectionTo(Address address) {
    if (address.saysNothing()) {
      return LeftOut.IGNORED_RANGE;
    }
    return excluded.contains(address) ? LeftOut.EXCLUDED : null;
  }

  private void addKey(Address address) {
    address.putKey(rules.prefixOf(address), keys);
    endKey();
  }

  private void endKey() {
    ends = IntArrays.grow(ends, count + 2);
    ends[++count] = keys.size();
  }

  /** Keeps the reason that says the most, which is the one that {@link LeftOut} lists later. */
  private void leaveOut(LeftOut why) {
    entriesLeftOut++;
    reason = why.compareTo(reason) > 0 ? why : reason;
  }
}
