package dev.kindred.cli;

import dev.kindred.io.log.CleaningRecord;
import dev.kindred.io.log.Ids;
import dev.kindred.io.table.Evidence;
import dev.kindred.io.table.StoredResult;
import dev.kindred.model.KindredException;
import java.io.IOException;
import picocli.CommandLine.Parameters;

/** The argument of the commands that look into a stored result. */
final class ResultArgument {
  @Parameters(
      index = "0",
      paramLabel = "OUT",
      description = "A folder that 'kindred run -o' wrote.")
  String folder;

  /** Returns an id that the user typed, as the result holds it. */
  static String storedId(String typed, StoredResult result) {
    return Ids.clean(typed, CleaningRecord.foldsCase(result.summary().cleaning()));
  }

  StoredResult open(Session session) throws IOException {
    return StoredResult.open(session.place(folder));
  }

  Evidence evidence(StoredResult result) {
    return result
        .evidence()
        .orElseThrow(
            () ->
                new KindredException(
                    "%s holds no shared visits. Run again with --evidence.".formatted(folder)));
  }
}
