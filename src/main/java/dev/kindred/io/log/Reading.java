package dev.kindred.io.log;

import dev.kindred.kernel.Layout;
import java.io.Serializable;

/**
 * What every map task of one source does with its pieces.
 *
 * @param countsRepeats false if each login must stay an entry of its own
 */
record Reading(LogOptions options, Layout layout, int partitions, boolean countsRepeats)
    implements Serializable {}
