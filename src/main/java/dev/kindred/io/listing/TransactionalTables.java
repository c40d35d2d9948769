package dev.kindred.io.listing;

import dev.kindred.io.fs.Place;
import dev.kindred.model.KindredException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/** Refuses the folders of tables that keep files which are no longer part of the table. */
final class TransactionalTables {
  private static final String DELTA_LAKE_LOG = "_delta_log";
  private static final String HUDI_LOG = ".hoodie";
  private static final String ICEBERG_LOG = "metadata";

  /** Hive's folders of one statement of some writes, or of all writes up to one. */
  private static final Pattern WRITES =
      Pattern.compile(
          "(?:base|delta_(?<first>\\d{7,18}))_(?<last>\\d{7,18})(?:_(?<statement>\\d++))?(?:_v\\d++)?");

  private final Set<Path> checked = new HashSet<>();

  /** Fails if a folder with these entries may hold rows that were deleted, or hold some twice. */
  void refuse(Place folder, List<String> entries) throws IOException {
    if (entries.stream().anyMatch(name -> name.startsWith("delete_delta_"))
        || writesOverlap(entries)) {
      throw refusal(folder, "Hive");
    }
    refuseWithin(folder);
  }

  /** Fails if this folder or one above it is a table whose log says which files count. */
  void refuseWithin(Place folder) throws IOException {
    for (Place above = folder.real(); checked.add(above.path()); above = above.parent()) {
      Optional<String> kind = kindOf(above);
      if (kind.isPresent()) {
        throw refusal(above, kind.get());
      }
    }
  }

  private static Optional<String> kindOf(Place folder) throws IOException {
    try {
      if (folder.child(DELTA_LAKE_LOG).exists()) {
        return Optional.of("Delta Lake");
      }
      if (folder.child(HUDI_LOG).exists()) {
        return Optional.of("Hudi");
      }
      Place log = folder.child(ICEBERG_LOG);
      boolean iceberg =
          log.isFolder()
              && log.list().stream()
                  .anyMatch(entry -> entry.getPath().getName().contains(".metadata.json"));
      return iceberg ? Optional.of("Iceberg") : Optional.empty();
    } catch (AccessDeniedException | AccessControlException closedToThisUser) {
      return Optional.empty(); // The right to read an input need not cover the folders above it.
    }
  }

  private static KindredException refusal(Place table, String kind) {
    return new KindredException(
        "%s is a transactional %s table, whose files may hold deleted or repeated rows. Export it as a plain table, or copy out the files that you mean."
            .formatted(table, kind));
  }

  /** They do after a compaction, until Hive has cleaned up. */
  private static boolean writesOverlap(List<String> entries) {
    List<Matcher> writes =
        entries.stream()
            .map(WRITES::matcher)
            .filter(Matcher::matches)
            .sorted(Comparator.comparingLong(TransactionalTables::first))
            .toList();
    for (int i = 1; i < writes.size(); i++) {
      Matcher earlier = writes.get(i - 1);
      boolean statements =
          earlier.group("statement") != null && writes.get(i).group("statement") != null;
      if (!statements && first(writes.get(i)) <= Long.parseLong(earlier.group("last"))) {
        return true;
      }
    }
    return false;
  }

  private static long first(Matcher writes) {
    return writes.group("first") == null ? 0 : Long.parseLong(writes.group("first"));
  }
}
