package dev.kindred.login;

import dev.kindred.address.AddressRules;
import dev.kindred.address.IpCell;
import dev.kindred.address.Placeholders;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.Layout;
import dev.kindred.entry.VisitEntry;
import dev.kindred.model.IdText;
import dev.kindred.model.KindredException;
import dev.kindred.model.LeftOut;
import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Visit;
import dev.kindred.shuffle.Packed;
import dev.kindred.shuffle.Packer;
import dev.kindred.shuffle.task.Sizing;
import dev.kindred.shuffle.task.Task;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.crunch.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Cleans and packs a caller's typed records.
 *
 * @param kind the number of their keys' kind
 * @param countedBefore true if Kindred read them itself, and counted their rows then
 */
record RecordPacker<T>(
    Fields<T> fields,
    AddressRules rules,
    int kind,
    Layout layout,
    MatchOptions options,
    boolean countedBefore)
    implements Packer<T> {

  /** How one type of record is read. */
  interface Fields<T> extends Serializable {
    /** Fills in all but the IP, and returns the IP cell. */
    Slice read(T record, VisitEntry entry);

    /** Says whether the record's IP is a network that has passed the address rules before. */
    default boolean isCanonical(T record) {
      return false;
    }
  }

  record OfLogins() implements Fields<Login> {
    @Override
    public Slice read(Login login, VisitEntry entry) {
      entry.user.set(trimmed(login.getUserId()));
      entry.logins = 1;
      entry.setPeriod(login.getTime(), login.getTime());
      return trimmed(login.getIp());
    }
  }

  record OfVisits() implements Fields<Visit> {
    @Override
    public Slice read(Visit visit, VisitEntry entry) {
      if (visit.getLogins() < 0) {
        throw new KindredException(
            "A visit of '%s' has %d logins. Give it its count, or filter it out."
                .formatted(visit.getUserId(), visit.getLogins()));
      }
      entry.user.set(trimmed(visit.getUserId()));
      entry.logins = visit.getLogins();
      Long first = visit.getFirstTime();
      Long last = visit.getLastTime();
      entry.setPeriod(first == null ? last : first, last == null ? first : last);
      return trimmed(visit.getIp());
    }

    /** Its logins were kept, even if its lowest address is excluded. */
    @Override
    public boolean isCanonical(Visit visit) {
      return visit.getIp() != null && visit.getIp().contains("/");
    }
  }

  Packed<Login> pack(PCollection<T> records, Sizing sizing) {
    return Packed.pack(
        "clean and pack logins", records, this, new LoginCodec(layout, kind), sizing);
  }

  @Override
  public Consumer<T> start(Task task) {
    boolean needsTime = options.maxGap().isPresent();
    var tally = new RowCounter(task, countedBefore);
    var packer = new LoginPacker(task, tally, layout, true);
    IpCell ips = kind > 0 ? IpCell.opaque(kind) : new IpCell(rules);
    IpCell canonicalIps = kind > 0 ? ips : IpCell.canonical(rules);
    var entry = new VisitEntry();
    return record -> {
      Slice cell = fields.read(record, entry);
      if (Placeholders.isNobody(entry.user)) {
        tally.leaveOut(LeftOut.NO_USER, 1);
      } else if (needsTime && !entry.hasTime()) {
        throw new KindredException(
            "A login of '%s' has no time, which maxGap needs. Give it one, or filter it out. Logs reads times only under LogOptions.withTimes."
                .formatted(entry.user));
      } else {
        packer.addRow(entry, cell, fields.isCanonical(record) ? canonicalIps : ips);
      }
    };
  }

  private static Slice trimmed(@Nullable String text) {
    return Slice.of(text == null ? "" : IdText.trim(text));
  }
}
