package dev.kindred.cli.text;

import dev.kindred.cli.session.UsageException;
import dev.kindred.io.text.GraphMl;
import dev.kindred.io.text.RowWriter;
import dev.kindred.io.text.TextFormat;
import dev.kindred.model.Ring;
import dev.kindred.query.Queries;
import dev.kindred.ring.Rings;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The file of {@code rings -o}: one member a row, or a graph. Rings are numbered from 1. */
public final class RingFile {
  private static final List<String> COLUMNS = List.of("ring", "user_id");

  /** Null for GraphML. */
  private final @Nullable TextFormat rows;

  public RingFile(String name) {
    rows = TextFormat.ofFile(name).orElse(null);
    if (rows == null && !name.toLowerCase(Locale.ROOT).endsWith(".graphml")) {
      throw new UsageException(
          "-o %s: name a .tsv, .csv, .jsonl or .graphml file.".formatted(name));
    }
  }

  public boolean couldHaveWritten(String beginning) {
    return rows == null ? GraphMl.couldHaveWritten(beginning) : rows.begins(beginning, COLUMNS);
  }

  public void write(List<Ring> rings, Rings joining, Queries queries, OutputStream out)
      throws IOException {
    if (rows != null) {
      var table = new RowWriter(rows, COLUMNS, out);
      forEachMember(rings, (user, ring) -> table.write(ring, user));
      table.flush();
      return;
    }
    var graph = new GraphMl(out);
    forEachMember(rings, graph::addUser);
    queries.forEachPair(
        joining::follows,
        pair ->
            graph.addMatch(
                pair.user(), pair.other(), pair.score(), pair.sharedKeys(), pair.rarestKeyUsers()));
    graph.finish();
  }

  private interface MemberVisitor {
    void visit(String user, int ring) throws IOException;
  }

  private static void forEachMember(List<Ring> rings, MemberVisitor visitor) throws IOException {
    for (int i = 0; i < rings.size(); i++) {
      for (String user : rings.get(i).getUsers()) {
        visitor.visit(user, i + 1);
      }
    }
  }
}
