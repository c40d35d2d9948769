/** What all text formats share: charsets, the bytes that belong to a split, and reading by line. */
package dev.kindred.io.format.text;
