package dev.kindred.bench;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** A row of {@code bench/run features}. Its inputs are made only if it is measured. */
record Feature(String name, Jobs jobs) {
  /** Makes Kindred's job and, after it, DuckDB's on the same file if there is one. */
  @FunctionalInterface
  interface Jobs {
    List<Job> make() throws IOException;
  }

  /** Says whether the name holds any of these words, in any case. No words means every feature. */
  boolean matches(List<String> filters) {
    String plain = name.replace("`", "").toLowerCase(Locale.ROOT);
    return filters.isEmpty()
        || filters.stream().anyMatch(word -> plain.contains(word.toLowerCase(Locale.ROOT)));
  }
}
