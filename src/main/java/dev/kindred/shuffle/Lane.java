package dev.kindred.shuffle;

import dev.kindred.model.Block;

/**
 * What a block holds. Blocks of several lanes share each shuffle, and never mix. A reducer gets the
 * lanes in this order, which {@link #NOTICES} depends on.
 */
public enum Lane {
  /** {@link Counters}. They pass through every stage, so only attempts that succeed add to them. */
  COUNTERS,
  /** What a part's work is to know before its entries come. */
  NOTICES,
  /** The entries that the next stage works on. */
  WORK,
  /** Framed {@code Ranking} records. */
  RANKINGS,
  /** Framed {@code UserEvidence} records. */
  USER_EVIDENCE,
  /** Framed {@code IpEvidence} records. */
  IP_EVIDENCE,
  /** Framed {@code Visit} records. */
  VISITS,
  /** {@code Ranking} records with no frames, as a part file holds them. They are never shuffled. */
  STORED_RANKINGS;

  private static final Lane[] ALL = values();

  public static Lane of(Block block) {
    return ALL[block.getLane()];
  }

  static Lane of(int ordinal) {
    return ALL[ordinal];
  }
}
