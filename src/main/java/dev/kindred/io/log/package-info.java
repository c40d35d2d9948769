/**
 * Opens logs as a source: it chooses each file's columns, divides the work, and checks the outcome.
 */
package dev.kindred.io.log;
