package dev.kindred.io.log;

import dev.kindred.visit.Layout;
import java.io.Serializable;

/** What every map task of one source does with its pieces. */
record Reading(LogOptions options, Layout layout, int partitions, Purpose purpose)
    implements Serializable {

  /** What the entries are for. */
  enum Purpose {
    /** They are added up, so repeats may be counted at once. */
    COUNTING,
    /** Each must stay an entry of its own. */
    LISTING,
    /** They are counted, and are only a sample of the input. */
    ESTIMATING
  }
}
