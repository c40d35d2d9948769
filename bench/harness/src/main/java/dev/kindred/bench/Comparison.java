package dev.kindred.bench;

/** Kindred and a peer on one workload. */
record Comparison(Workload workload, Measurement kindred, Measurement peer) {
  /** Returns how many times as fast Kindred is. */
  double speedUp() {
    return peer.over(kindred);
  }
}
