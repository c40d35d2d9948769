package dev.kindred.bench;

import java.io.IOException;
import java.nio.file.Path;

/** A login log. These three values fix every byte of it. */
record Workload(Shape shape, int users, long seed) {
  /** Returns the log, which is generated on first use. */
  Path file() throws IOException {
    return derived(shape.hasLists() ? "tsv" : "csv", new Generator(this)::write);
  }

  /** Returns a file that is cached beside the log, and made on first use. */
  Path derived(String extension, PathAction maker) throws IOException {
    return cached("%s-%d-%d.%s".formatted(shape, users, seed, extension), maker);
  }

  /** Returns a file or folder in the cache of workloads, which is made on first use. */
  static Path cached(String name, PathAction maker) throws IOException {
    return Folders.makeOnce(cache().resolve(name), maker);
  }

  private static Path cache() {
    String chosen = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    Path caches = chosen.isEmpty() ? Path.of(home, ".cache") : Path.of(chosen);
    return caches.resolve("kindred-workloads").toAbsolutePath();
  }
}
