/** Avro, Parquet, ORC and SequenceFiles. */
package dev.kindred.io.format.binary;
