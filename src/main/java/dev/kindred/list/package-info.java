/** The second stage: lists each key's users, and sends on the lists of the shared keys. */
package dev.kindred.list;
