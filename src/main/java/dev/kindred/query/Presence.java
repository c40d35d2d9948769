package dev.kindred.query;

/** Whether the input of a result had a user. */
public enum Presence {
  PRESENT,
  ABSENT,
  /** The user has no match, and the result does not store such users. */
  UNKNOWN
}
