/** Pairs of accounts that are probably one person, with the reasons. */
package dev.kindred.lead;
