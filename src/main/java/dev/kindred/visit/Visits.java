package dev.kindred.visit;

import dev.kindred.address.AddressRules;
import dev.kindred.entry.Layout;
import dev.kindred.list.ListCodec;
import dev.kindred.list.ListUsers;
import dev.kindred.login.Logins;
import dev.kindred.model.ListMember;
import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.SharedVisit;
import dev.kindred.model.Visit;
import dev.kindred.shuffle.Packed;
import dev.kindred.shuffle.task.Partitioning;
import dev.kindred.types.Conversion;
import dev.kindred.types.Types;
import org.apache.crunch.PCollection;
import org.apache.crunch.PTable;

/** The steps from IP lists to shared visits, each as a transform of typed records. */
public final class Visits {

  private Visits() {}

  /**
   * Returns a login for each entry of each user's IP list, as it is written. A list is split at
   * commas, semicolons, bars and spaces, and may be an array as JSON, Python or PostgreSQL print
   * it. If the rules read cells as opaque keys or as proxy chains, each cell stays one login.
   *
   * <p>Cost: no shuffle.
   */
  public static PCollection<Login> split(PTable<String, String> ipLists, AddressRules rules) {
    boolean whole = rules.isOpaque() || rules.chainEnd().isPresent();
    return ipLists.parallelDo("split IP lists", new SplitIpListFn(whole), Types.logins());
  }

  /**
   * Returns one visit for each user and IP, with the IP in canonical text. Logins with no user, or
   * no IP that the rules accept, are counted and left out.
   *
   * <p>Cost: one shuffle, by user. A task holds all of one user's visits.
   */
  public static PCollection<Visit> count(PCollection<Login> logins, AddressRules rules) {
    // Asking for evidence makes the logins keep their times.
    Logins clean = Logins.of(logins, rules, KeepFrequent.ALL_KEYS.withEvidence(true));
    return frequent(clean, KeepFrequent.ALL_KEYS, Layout.TIMED).unpack();
  }

  /**
   * Returns each user's {@link MatchOptions#frequentIps} visits with the most logins. Ties go to
   * the IP whose canonical text sorts first. Visits of the same user and IP are added up first.
   *
   * <p>Cost: one shuffle, by user.
   */
  public static PCollection<Visit> frequent(
      PCollection<Visit> visits, AddressRules rules, MatchOptions options) {
    return frequent(Logins.ofVisits(visits, rules, options), options, Layout.TIMED).unpack();
  }

  /**
   * Returns the frequent visits to IPs that have several users and are not crowded.
   *
   * <p>Cost: two shuffles, by user and by IP, and two more for Jaccard with a limit on an IP's
   * users. A task holds all of one IP's visits.
   */
  public static PCollection<SharedVisit> shared(
      PCollection<Visit> visits, AddressRules rules, MatchOptions options) {
    Logins clean = Logins.ofVisits(visits, rules, options);
    Packed<Visit> frequent = frequent(clean, options, Layout.OF_SHARED_VISITS);
    var listUsers =
        new ListUsers(
            options.withEvidence(false),
            Layout.OF_SHARED_VISITS,
            new ListCodec(Layout.OF_SHARED_VISITS));
    Packed<ListMember> lists =
        Recount.ifNeeded(frequent, clean.kinds(), options, Layout.OF_SHARED_VISITS)
            .shuffle(Partitioning.BY_KEY, listUsers);
    return Conversion.of(lists.unpack(), SharedVisit.class);
  }

  private static Packed<Visit> frequent(Logins logins, MatchOptions options, Layout layout) {
    KeepFrequent step =
        KeepFrequent.of(logins, options.withEvidence(false), new VisitCodec(layout));
    return logins.packed().shuffle(Partitioning.BY_USER, step);
  }
}
