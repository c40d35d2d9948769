/**
 * Packed blocks, and how they pass through Crunch.
 *
 * <p>A shuffle moves about 100,000 Avro records a second, so Kindred packs thousands of entries
 * into each. This package is public only so that the others can use it, and may change in any
 * release.
 */
package dev.kindred.shuffle;
