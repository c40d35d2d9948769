/** Serves a result's pages to a browser on the same machine. Nothing else opens a port. */
package dev.kindred.explore;
