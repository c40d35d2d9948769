package dev.kindred.shuffle.task;

/** What decides the part that an entry goes to. A step writes its output as the next one asks. */
public enum Partitioning {
  /** No shuffle follows, so everything is in one part. */
  NONE(""),
  BY_USER("hash of the user"),
  BY_KEY("hash of the key"),
  /** A shard is ranked as a whole, and stored as one part file. */
  BY_SHARD("user shard"),
  /** The buckets of a visits table. */
  BY_BUCKET("Hive bucket of the key");

  private final String description;

  Partitioning(String description) {
    this.description = description;
  }

  @Override
  public String toString() {
    return description;
  }
}
