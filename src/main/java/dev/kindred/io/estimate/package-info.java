/** Estimates a run from a sample of its input. */
package dev.kindred.io.estimate;
