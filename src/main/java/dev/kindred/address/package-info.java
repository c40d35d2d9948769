/** Turns the text of an IP cell into keys: lists, spellings, ignored ranges and prefixes. */
package dev.kindred.address;
