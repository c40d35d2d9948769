package dev.kindred.io.listing;

import dev.kindred.io.fs.Place;
import dev.kindred.model.KindredException;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the folders of tables in which some files are no longer part of the table. */
final class TransactionalTables {
  private static final Pattern LOG_OR_DELETES =
      Pattern.compile("_delta_log|\\.hoodie|delete_delta_\\d.*");

  /** Hive's folders of one statement of some writes, or of all writes up to one. */
  private static final Pattern WRITES =
      Pattern.compile(
          "(?:base|delta_(?<first>\\d{7,18}))_(?<last>\\d{7,18})(?:_(?<statement>\\d++))?(?:_v\\d++)?");

  private TransactionalTables() {}

  /** Fails if a folder with these entries may hold rows that were deleted, or hold some twice. */
  static void refuse(Place folder, List<String> entries) {
    if (entries.stream().anyMatch(LOG_OR_DELETES.asMatchPredicate()) || writesOverlap(entries)) {
      throw new KindredException(
          "%s is a transactional table, whose files may hold deleted or repeated rows. Export it as a plain table, or name the files that you mean."
              .formatted(folder));
    }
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
