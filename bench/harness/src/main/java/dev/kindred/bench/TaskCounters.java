package dev.kindred.bench;

import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the counters that Hadoop's local runner logs as each task ends. */
final class TaskCounters {
  /** A task's heading, with its job and side, and then its indented counters. */
  private static final Pattern TASK =
      Pattern.compile("Final Counters for attempt_(\\w+_[mr])_\\d+_\\d+:.*((?:\\n\\t.*)++)");

  /** Records put out by a mapper, or to one of a Crunch job's outputs. */
  private static final Pattern WRITTEN = Pattern.compile("\\t(Map output records|out\\d+)=(\\d+)");

  private TaskCounters() {}

  /**
   * Finds the first output of the run that has exactly this many records, and returns how many each
   * task wrote to it. Given the number of links, that is the join, on whichever side of whichever
   * job the planner put it. Tasks that wrote nothing to it may be absent.
   */
  static LongSummaryStatistics firstToWrite(long records, String log) throws BenchException {
    Map<String, LongSummaryStatistics> outputs = new LinkedHashMap<>();
    Matcher task = TASK.matcher(log);
    while (task.find()) {
      Matcher counter = WRITTEN.matcher(task.group(2));
      while (counter.find()) {
        outputs
            .computeIfAbsent(
                task.group(1) + counter.group(1), unused -> new LongSummaryStatistics())
            .accept(Long.parseLong(counter.group(2)));
      }
    }
    return outputs.values().stream()
        .filter(output -> output.getSum() == records)
        .findFirst()
        .orElseThrow(
            () -> new BenchException("no stage in Hadoop's log wrote " + records + " records"));
  }
}
