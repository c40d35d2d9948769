package dev.kindred.lead;

import dev.kindred.RelatedUsers;
import dev.kindred.address.AddressRules;
import dev.kindred.explain.Explainer;
import dev.kindred.list.ListUsers;
import dev.kindred.login.Logins;
import dev.kindred.model.IdOrder;
import dev.kindred.model.IdText;
import dev.kindred.model.Lead;
import dev.kindred.model.Login;
import dev.kindred.model.Match;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.shuffle.Packed;
import dev.kindred.types.Types;
import dev.kindred.visit.KeepFrequent;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.crunch.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Lists the pairs of accounts that are probably one person, with the reasons.
 *
 * <pre>{@code
 * PCollection<Lead> leads = Leads.create().apply(Map.of("ip", byIp, "device_id", byDevice));
 * }</pre>
 *
 * <p>An instance is immutable. It only adds to the plan of the caller's pipeline.
 */
public final class Leads {
  /** By score, and then by the two ids. */
  public static final Comparator<Lead> STRONGEST_FIRST =
      Comparator.comparingDouble(Lead::getScore)
          .reversed()
          .thenComparing(Lead::getUserId, IdOrder::compare)
          .thenComparing(Lead::getOtherId, IdOrder::compare);

  private final LeadFilter filter;
  private final OptionalDouble minScore;
  private final Map<String, Double> weights;
  private final @Nullable AddressRules rules;

  private Leads(
      LeadFilter filter,
      OptionalDouble minScore,
      Map<String, Double> weights,
      @Nullable AddressRules rules) {
    this.filter = filter;
    this.minScore = minScore;
    this.weights = weights;
    this.rules = rules;
    options(); // Checks them before any job runs.
  }

  /** Returns the defaults of {@code kindred leads}. */
  public static Leads create() {
    return new Leads(LeadFilter.create(), OptionalDouble.empty(), Map.of(), null);
  }

  /**
   * Returns each lead once, in no order.
   *
   * <p>Cost: the three shuffles of {@link RelatedUsers}, and four more that find the reasons.
   */
  public PCollection<Lead> apply(PCollection<Login> logins) {
    return find(Logins.of(logins, rules, options()));
  }

  /** Like the other {@code apply}, for several kinds of key, as {@link RelatedUsers} takes them. */
  public PCollection<Lead> apply(Map<String, PCollection<Login>> loginsByKind) {
    return find(Logins.of(loginsByKind, rules, options()));
  }

  /** Sets the weakest lead. The default is 0.25, or 0.05 if there is a ban list. */
  public Leads withMinScore(double score) {
    return new Leads(filter, OptionalDouble.of(score), weights, rules);
  }

  /** See {@link MatchOptions#withWeight}. */
  public Leads withWeight(String kind, double weight) {
    Map<String, Double> all = new HashMap<>(weights);
    all.put(kind, weight);
    return new Leads(filter, minScore, all, rules);
  }

  /** Keeps only the leads from one of these accounts to one that is not among them. */
  public Leads withBanned(Collection<String> ids) {
    Map<String, Optional<Instant>> bans = new HashMap<>();
    ids.forEach(id -> bans.put(IdText.trim(id), Optional.empty()));
    return new Leads(filter.withBanned(bans), minScore, weights, rules);
  }

  /** Like the other {@code withBanned}, and it drops accounts that were seen by the ban's time. */
  public Leads withBanned(Map<String, Instant> banTimes) {
    Map<String, Optional<Instant>> bans = new HashMap<>();
    banTimes.forEach((id, time) -> bans.put(IdText.trim(id), Optional.of(time)));
    return new Leads(filter.withBanned(bans), minScore, weights, rules);
  }

  /** Leaves out these pairs of ids, either way round. */
  public Leads withKnown(Collection<Map.Entry<String, String>> pairs) {
    return new Leads(filter.withKnown(pairs), minScore, weights, rules);
  }

  /** See {@link RelatedUsers#withAddressRules}. */
  public Leads withAddressRules(AddressRules addressRules) {
    return new Leads(filter, minScore, weights, addressRules);
  }

  private PCollection<Lead> find(Logins logins) {
    MatchOptions options = options();
    Packed<Ranking> ranked = RelatedUsers.create().withOptions(options).rank(logins).cached();
    PCollection<Lead> pairs =
        ranked.unpack().parallelDo("choose leads", new ChooseFn(filter), Types.leads());
    return new ReasonJoin(new Explainer(options, logins.kinds()), logins.kinds(), filter)
        .apply(
            pairs,
            ranked.unpack(KeepFrequent.USER_TOTALS, KeepFrequent.USER_TOTALS.type()),
            ranked.unpack(ListUsers.USER_EVIDENCE, ListUsers.USER_EVIDENCE.type()));
  }

  private MatchOptions options() {
    MatchOptions options = filter.rankingOnlyBanned(filter.defaults());
    for (Map.Entry<String, Double> weight : weights.entrySet()) {
      options = options.withWeight(weight.getKey(), weight.getValue());
    }
    return options.withMinScore(minScore.orElse(options.minScore()));
  }

  /** No ranking is cut, so each lead is in that of its first user, and is taken from there. */
  private static final class ChooseFn extends DoFn<Ranking, Lead> {
    private static final long serialVersionUID = 1;
    private final LeadFilter filter;

    ChooseFn(LeadFilter filter) {
      this.filter = filter;
    }

    @Override
    public void process(Ranking ranking, Emitter<Lead> out) {
      String user = ranking.getUserId();
      for (Match match : ranking.getMatches()) {
        filter
            .toLead(user, match.getUserId(), match.getScore(), match.getSharedIps())
            .filter(lead -> lead.getUserId().equals(user) && !filter.isKnown(lead))
            .ifPresent(out::emit);
      }
    }
  }
}
