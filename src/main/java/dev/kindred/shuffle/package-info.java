/**
 * Moves packed records through Crunch. Start at {@link dev.kindred.shuffle.Packed}.
 *
 * <p>A shuffle costs about the same for a record of any size, so Kindred packs thousands of entries
 * into each. This package is no part of the library's API.
 */
package dev.kindred.shuffle;
