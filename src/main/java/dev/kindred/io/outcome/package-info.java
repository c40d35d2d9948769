/** Tells which rows are logins that succeeded: by the usual words, or by a vendor's own. */
package dev.kindred.io.outcome;
