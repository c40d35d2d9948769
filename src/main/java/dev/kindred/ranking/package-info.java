/** Rankings in Avro's binary form, written and read with no object for a match. */
package dev.kindred.ranking;
