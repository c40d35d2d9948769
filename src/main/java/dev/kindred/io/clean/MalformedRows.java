package dev.kindred.io.clean;

import dev.kindred.address.AddressSniffer;
import dev.kindred.bytes.Slice;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.model.KindredException;
import dev.kindred.model.LeftOut;
import java.io.IOException;

/** Leaves out a file's malformed rows, and fails once there are more than the user allows. */
record MalformedRows(String file, RowReader reader, ReadingTask task) {
  /** Leaves out the row that was just read, which may have swallowed further rows. */
  void add(String fault, long rows) throws IOException {
    if (task.tally().get(LeftOut.MALFORMED) + rows > task.rules().maxBadRows()) {
      throw new KindredException(
          "%s: %s. To leave out up to N malformed rows, give --max-bad-rows N."
              .formatted(place(), fault));
    }
    if (task.tally().wantsExample(LeftOut.MALFORMED)) {
      task.counters().addExample(LeftOut.MALFORMED, place() + ": " + fault);
    }
    task.tally().leaveOut(LeftOut.MALFORMED, rows);
  }

  /** Leaves out the row for an id or a key that is not clean. A wrong charset always fails. */
  void add(IdReader.State state, Slice cell) throws IOException {
    if (state == IdReader.State.UNDECODED) {
      throw new KindredException(
          "%s: an id is not valid text. Name the file's charset, as in --encoding windows-1252."
              .formatted(place()));
    }
    if (state == IdReader.State.LINE_BREAK) {
      long swallowed = cell.toString().lines().filter(new AddressSniffer()::holdsAddress).count();
      add("an id has a line break in it, " + Row.STRAY_QUOTE, 1 + swallowed);
    } else {
      add("an id is over 4 KiB", 1);
    }
  }

  private String place() throws IOException {
    return file + ", " + reader.position();
  }
}
