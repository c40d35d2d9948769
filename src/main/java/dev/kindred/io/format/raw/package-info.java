/** Logs of free text, in which a pattern finds the logins. */
package dev.kindred.io.format.raw;
