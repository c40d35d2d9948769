package dev.kindred.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * A process to time. It starts in an empty folder, and leaves any result there as {@link #OUT}.
 *
 * @param name what to call it in an error
 * @param stdin the file on its standard input
 * @param setUp prepares its folder, off the clock
 * @param check throws if its result is wrong
 */
record Job(String name, List<String> command, Path stdin, PathAction setUp, PathAction check) {
  static final String OUT = "out";

  /** Stands for the absolute path of the folder, anywhere in the command. */
  static final String FOLDER = "${folder}";

  /** The words may be strings, paths and collections of them. */
  static Job of(String name, Object... words) {
    return new Job(name, List.of(), Path.of("/dev/null"), PathAction.NOTHING, PathAction.NOTHING)
        .withArguments(words);
  }

  Job withArguments(Object... words) {
    List<String> longer = new ArrayList<>(command);
    for (Object word : words) {
      Collection<?> several = word instanceof Collection<?> given ? given : List.of(word);
      several.forEach(each -> longer.add(each.toString()));
    }
    return new Job(name, List.copyOf(longer), stdin, setUp, check);
  }

  List<String> commandIn(Path folder) {
    return command.stream().map(word -> word.replace(FOLDER, folder.toString())).toList();
  }

  Job withStdin(Path file) {
    return new Job(name, command, file, setUp, check);
  }

  Job withSetUp(PathAction action) {
    return new Job(name, command, stdin, action, check);
  }

  /** Makes it an error for the result to have other totals than these. */
  Job expecting(Totals expected, Totals.Reader reader) {
    return new Job(
        name,
        command,
        stdin,
        setUp,
        result -> {
          Totals found = reader.read(result);
          if (!found.equals(expected)) {
            throw new BenchException(
                "%s has %s, and should have %s".formatted(name, found, expected));
          }
        });
  }
}
