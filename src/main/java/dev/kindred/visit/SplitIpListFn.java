package dev.kindred.visit;

import dev.kindred.address.AddressList;
import dev.kindred.bytes.Slice;
import dev.kindred.model.Login;
import java.util.Objects;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.crunch.Pair;

/** Turns a user and an IP list into logins: Hive's {@code explode(split(ips, ','))}. */
final class SplitIpListFn extends DoFn<Pair<String, String>, Login> {
  private static final long serialVersionUID = 1;

  private final boolean whole;

  SplitIpListFn(boolean whole) {
    this.whole = whole;
  }

  @Override
  public void process(Pair<String, String> row, Emitter<Login> out) {
    // A row that lacks something still gives a login, so that the next step counts it.
    String user = Objects.requireNonNullElse(row.first(), "");
    String cell = Objects.requireNonNullElse(row.second(), "");
    var list = new AddressList();
    var entry = new Slice();
    list.reset(Slice.of(cell));
    if (whole || !list.next(entry)) {
      out.emit(new Login(user, cell, null));
      return;
    }
    do {
      out.emit(new Login(user, entry.toString(), null));
    } while (list.next(entry));
  }
}
