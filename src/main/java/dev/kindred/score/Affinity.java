package dev.kindred.score;

import dev.kindred.model.Kinds;
import dev.kindred.model.MatchOptions;
import java.io.Serializable;
import java.util.Arrays;

/**
 * How much of two users' activity is on keys that few others have. Ranking and explaining both ask
 * this class, so the parts that are shown add up to the score exactly.
 *
 * <pre>
 * share(u, k)    = u's logins with key k / (1 + u's logins with any key of k's kind)
 * affinity(a, b) = the sum, over shared keys k, of
 *                  weight(k's kind) * sqrt(share(a, k) * share(b, k) / (k's users - 1))
 * </pre>
 */
public final class Affinity implements Serializable {
  private static final long serialVersionUID = 1;

  private final double[] weights;
  private final double allWeights;
  private final double step;

  /** Fails if the options weigh a kind that is not among {@code kinds}. */
  public Affinity(MatchOptions options, Kinds kinds) {
    weights = new double[kinds.limit()];
    kinds.names().forEach(kind -> weights[kinds.number(kind)] = 1);
    options.weights().forEach((kind, weight) -> weights[kinds.number(kind)] = weight);
    allWeights = Arrays.stream(weights).sum();
    step = step(options);
  }

  /** Returns the part of a user's activity that is on one key. */
  public static double share(long loginsWithKey, long loginsWithKind) {
    return loginsWithKey / (1.0 + loginsWithKind);
  }

  /** Returns a share times the weight of its kind, which is given by its number. */
  public double weighted(double share, int kind) {
    return weights[kind] * share;
  }

  /**
   * Returns what a shared key adds to an affinity, from both users' {@link #weighted} shares.
   *
   * <p>It is rounded up to a multiple of about 1e-14. Sums of such numbers are exact, so every join
   * strategy gets the same score, in whatever order it meets the keys.
   */
  public double ofKey(double weightedShare, double otherWeightedShare, int keyUsers) {
    double exact = Math.sqrt(weightedShare * otherWeightedShare / (keyUsers - 1));
    return Math.ceil(exact / step) * step;
  }

  /**
   * Returns more than some of a user's keys can add to the affinity with anybody. By the
   * Cauchy-Schwarz inequality, it is enough that the other's weighted shares add up to less than
   * all the weights.
   *
   * @param rarity the sum, over those keys, of the user's weighted share / (the key's users - 1)
   */
  public double bound(double rarity, int keys) {
    return Math.sqrt(allWeights * rarity) * (1 + 1e-9) + keys * step;
  }

  /** Returns a number of users from which all of a user's keys together stay below this score. */
  public int smallestCrowd(double minScore) {
    double ratio = 1.001 * allWeights / minScore;
    return minScore == 0 ? Integer.MAX_VALUE : (int) (ratio * ratio + 2);
  }

  /** Returns the precision of a double that is above any affinity, whatever the kinds are. */
  private static double step(MatchOptions options) {
    double given = options.weights().values().stream().mapToDouble(Double::doubleValue).sum();
    return Math.ulp(2 * (given + Kinds.MOST));
  }
}
