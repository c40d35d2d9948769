package dev.kindred.shuffle;

/** What decides the part that an entry goes to. A step writes its output as the next one asks. */
public enum PartitionBy {
  /** No shuffle follows, so everything is in one part. */
  NOTHING(""),
  USER("hash of the user"),
  KEY("hash of the key"),
  /** A shard is ranked as a whole, and stored as one part file. */
  SHARD("user shard"),
  /** The buckets of a visits table. */
  BUCKET("Hive bucket of the key");

  private final String description;

  PartitionBy(String description) {
    this.description = description;
  }

  @Override
  public String toString() {
    return description;
  }
}
