/** The packed form of a login or a visit, and how a partition of them is read. */
package dev.kindred.entry;
