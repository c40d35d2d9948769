/** Finds the files and the visits tables that the inputs name. */
package dev.kindred.io.listing;
