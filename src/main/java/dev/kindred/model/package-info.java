/** The records generated from {@code avro-schemas}, and small value types. */
package dev.kindred.model;
