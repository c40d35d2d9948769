/** Reads the times in logs and options. */
package dev.kindred.io.time;
