package dev.kindred.model;

/** How users are joined by IP. Every strategy gives the same result. */
public enum Strategy {
  /** The fastest strategy, which is {@link #SHARD_LOCAL} on every workload measured. */
  AUTO("it was the fastest on every workload measured: it moves lists of users, never pairs"),
  /** Sends each IP's list of users to the shards that rank them. */
  SHARD_LOCAL("it moves lists of users, never pairs"),
  /** Crunch's sharded join, with more shards for a hotter IP. */
  SHARDED("it spreads the links of each hot IP over several reducers"),
  /** Crunch's default join. */
  REDUCE("one reducer makes all the links of an IP"),
  /** Crunch's map-side join. */
  MAP("every mapper holds all the shared visits in memory"),
  /** Mappers join buckets that are sorted by IP. */
  BUCKET("each mapper joins one bucket that is sorted by IP");

  private final String reason;

  Strategy(String reason) {
    this.reason = reason;
  }

  /** Returns the strategy that runs when this one is asked for. */
  public Strategy resolve() {
    return this == AUTO ? SHARD_LOCAL : this;
  }

  /** Says why one would take this strategy. */
  public String reason() {
    return reason;
  }

  @Override
  public String toString() {
    return Labels.option(this);
  }
}
