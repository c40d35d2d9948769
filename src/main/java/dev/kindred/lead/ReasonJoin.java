package dev.kindred.lead;

import dev.kindred.bytes.Slice;
import dev.kindred.explain.Explainer;
import dev.kindred.explain.Key;
import dev.kindred.explain.KeyUse;
import dev.kindred.explain.Profile;
import dev.kindred.explain.Totals;
import dev.kindred.model.Kinds;
import dev.kindred.model.Lead;
import dev.kindred.model.UserEvidence;
import dev.kindred.model.UserTotals;
import dev.kindred.types.Types;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.crunch.PCollection;
import org.apache.crunch.PTable;
import org.apache.crunch.Pair;
import org.apache.crunch.lib.Join;
import org.apache.crunch.types.avro.Avros;

/** Joins each lead with both users' totals and shared keys, to give it its reasons and its time. */
record ReasonJoin(Explainer explainer, Kinds kinds, LeadFilter filter) implements Serializable {
  /** Drops the leads whose other account turns out to be older than the ban. */
  PCollection<Lead> apply(
      PCollection<Lead> leads, PCollection<UserTotals> totals, PCollection<UserEvidence> keys) {
    PTable<String, Pair<UserTotals, Collection<UserEvidence>>> profiles =
        Join.innerJoin(
                byId(totals, UserTotals::getUserId),
                byId(keys, UserEvidence::getUserId).collectValues())
            .cache();
    PCollection<Pair<Pair<UserTotals, Collection<UserEvidence>>, Lead>> withUser =
        Join.innerJoin(profiles, byId(leads, Lead::getUserId)).values();
    return Join.innerJoin(profiles, byId(withUser, joined -> joined.second().getOtherId()))
        .values()
        .parallelDo("add reasons", new AddReasonsFn<>(this), Types.leads());
  }

  private Profile profile(Pair<UserTotals, Collection<UserEvidence>> stored) {
    List<KeyUse> uses = new ArrayList<>();
    for (UserEvidence use : stored.second()) {
      byte[] binary = new byte[use.getIpKey().remaining()];
      use.getIpKey().duplicate().get(binary);
      Key key = Key.of(Slice.of(binary), use.getIpUsers(), kinds);
      uses.add(
          new KeyUse(use.getUserId(), key, use.getLogins(), use.getFirstTime(), use.getLastTime()));
    }
    return new Profile(stored.first().getUserId(), Totals.of(stored.first(), kinds), uses);
  }

  private static <T> PTable<String, T> byId(PCollection<T> records, IdOf<T> id) {
    return records.parallelDo(
        "key by user", new KeyByIdFn<>(id), Types.tableOf(Avros.strings(), records.getPType()));
  }

  private interface IdOf<T> extends Function<T, String>, Serializable {}

  private static final class KeyByIdFn<T> extends DoFn<T, Pair<String, T>> {
    private static final long serialVersionUID = 1;
    private final IdOf<T> id;

    KeyByIdFn(IdOf<T> id) {
      this.id = id;
    }

    @Override
    public void process(T record, Emitter<Pair<String, T>> out) {
      out.emit(Pair.of(id.apply(record), record));
    }
  }

  private static final class AddReasonsFn<P extends Pair<UserTotals, Collection<UserEvidence>>>
      extends DoFn<Pair<P, Pair<P, Lead>>, Lead> {
    private static final long serialVersionUID = 1;
    private final ReasonJoin join;

    AddReasonsFn(ReasonJoin join) {
      this.join = join;
    }

    @Override
    public void process(Pair<P, Pair<P, Lead>> joined, Emitter<Lead> out) {
      Profile other = join.profile(joined.first());
      Profile user = join.profile(joined.second().first());
      Lead lead = Reasons.addTo(joined.second().second(), join.explainer.explain(user, other));
      if (!join.filter.predatesBan(lead)) {
        out.emit(lead);
      }
    }
  }
}
