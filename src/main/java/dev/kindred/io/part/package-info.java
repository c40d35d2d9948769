/** One stored file: its formats and its checksums. */
package dev.kindred.io.part;
