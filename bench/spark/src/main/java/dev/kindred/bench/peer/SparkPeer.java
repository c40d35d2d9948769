package dev.kindred.bench.peer;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs each argument as a statement on a local Spark, and prints any rows with tabs. */
public final class SparkPeer {
  /** The default, 200 partitions in all, is meant for a cluster. */
  private static final long PARTITIONS_PER_CORE = 8;

  private SparkPeer() {}

  public static void main(String[] statements) {
    long partitions = PARTITIONS_PER_CORE * Runtime.getRuntime().availableProcessors();
    SparkSession spark =
        SparkSession.builder().config("spark.sql.shuffle.partitions", partitions).getOrCreate();
    try {
      for (String sql : statements) {
        for (Row row : spark.sql(sql).collectAsList()) {
          System.out.println(row.mkString("\t"));
        }
      }
    } finally {
      spark.stop();
    }
  }
}
