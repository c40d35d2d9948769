/** What two users share, key by key, and what each key adds to their affinity. */
package dev.kindred.explain;
