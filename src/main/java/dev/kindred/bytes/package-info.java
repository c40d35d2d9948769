/**
 * The hot loops, on primitive arrays, with no Hadoop or Crunch type.
 *
 * <p>Ids stay UTF-8 bytes from the file to the result. Numbers and strings are packed as Avro packs
 * them, so an id is copied into a stored record as it lies. No class here is thread-safe.
 */
package dev.kindred.bytes;
