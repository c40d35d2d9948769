package dev.kindred.io.log;

import dev.kindred.io.clean.LogFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The rows of a file that belong to its bytes {@code [start, end)}. */
record Piece(LogFile file, long start, long end) implements Serializable {
  /** What opening a file costs, in bytes that could be read meanwhile. */
  private static final long COST_OF_A_FILE = 64 << 10;

  /**
   * Divides files into the work of map tasks. The tasks are of about equal size and at most {@code
   * mostBytes}, and their number is a multiple of {@code threads} if the files allow.
   */
  static List<List<Piece>> divide(List<LogFile> files, long mostBytes, int threads) {
    double total = files.stream().mapToDouble(file -> whole(file).cost() + COST_OF_A_FILE).sum();
    double target = total / (Math.ceil(total / mostBytes / threads) * threads);
    List<List<Piece>> tasks = new ArrayList<>();
    double room = 0;
    for (LogFile file : files) {
      long start = 0;
      do {
        if (room <= 0) {
          tasks.add(new ArrayList<>());
          room = target;
        }
        long fitting = (long) Math.ceil(room / file.density());
        long end = file.isSplittable() ? Math.min(start + fitting, file.length()) : file.length();
        var piece = new Piece(file, start, end);
        tasks.get(tasks.size() - 1).add(piece);
        room -= piece.cost() + (end == file.length() ? COST_OF_A_FILE : 0);
        start = end;
      } while (start < file.length());
    }
    return tasks;
  }

  static Piece whole(LogFile file) {
    return new Piece(file, 0, file.length());
  }

  /** Returns roughly the piece's size as CSV. */
  double cost() {
    return (end - start) * file.density();
  }
}
