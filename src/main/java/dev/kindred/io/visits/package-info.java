/** Reads visits tables as input, and checks that they fit the logs beside them. */
package dev.kindred.io.visits;
