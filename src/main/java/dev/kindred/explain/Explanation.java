package dev.kindred.explain;

import java.util.List;

/**
 * Why two users match.
 *
 * @param keys all that they have in common: first what adds the most, and then the rarest
 */
public record Explanation(Profile one, Profile other, List<CommonKey> keys) {
  /** Returns what all the keys add. Under affinity it is exactly the match's score. */
  public double affinity() {
    return keys.stream().mapToDouble(CommonKey::adds).sum();
  }
}
