/** Paths, scratch folders, and outputs that appear whole or not at all. */
package dev.kindred.io.fs;
