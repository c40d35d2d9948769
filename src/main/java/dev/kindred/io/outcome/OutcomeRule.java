package dev.kindred.io.outcome;

import java.io.Serializable;

/** Tells from one value whether a row is a login that succeeded. */
interface OutcomeRule extends Serializable {
  /** Judges a trimmed value. A missing one is empty. */
  Outcome of(String value);
}
