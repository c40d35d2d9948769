package dev.kindred.model;

/** How a match is scored. */
public enum Rank {
  /** The number of shared IPs. */
  SHARED,
  /** The sum, over shared IPs from the rarest up, of 1 / ln(the IP's users). */
  ADAMIC_ADAR,
  /** The shared IPs, divided by the IPs that either user has. */
  JACCARD,
  /** How much of both users' activity is on keys that few others have. */
  AFFINITY;

  @Override
  public String toString() {
    return Labels.option(this);
  }
}
