/** Runs a pipeline for the command line: in memory, on the local runner or on a cluster. */
package dev.kindred.run;
