package dev.kindred.cli.command;

import dev.kindred.cli.session.Session;
import dev.kindred.io.table.StoredResult;
import dev.kindred.model.KindredException;
import dev.kindred.query.Queries;
import java.io.IOException;
import picocli.CommandLine.Parameters;

/** The argument of the commands that look into a stored result. */
final class ResultArgument {
  @Parameters(
      index = "0",
      paramLabel = "OUT",
      description = "A folder that 'kindred run -o' or 'kindred leads -o' wrote.")
  String folder;

  StoredResult open(Session session) throws IOException {
    return StoredResult.open(session.place(folder));
  }

  Queries queries(Session session) throws IOException {
    return new Queries(open(session));
  }

  /** Like {@link #queries}, for a question that only the evidence answers. */
  Queries queriesWithEvidence(Session session) throws IOException {
    Queries queries = queries(session);
    if (!queries.hasEvidence()) {
      throw new KindredException(
          "%s holds no shared visits. Run again with --evidence.".formatted(folder));
    }
    return queries;
  }
}
