package dev.kindred.io.outcome;

/** What a value says about its row. Where several columns differ, the later constant holds. */
public enum Outcome {
  /** A success, or anything else that does not speak against one. */
  KEPT,
  UNKNOWN,
  FAILURE,
  NOT_A_LOGIN
}
