/** Stored results and visits tables: their files, how they are written, and how they are read. */
package dev.kindred.io.table;
