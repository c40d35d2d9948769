package dev.kindred.bench;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code bench/run workload}. */
@Command(
    name = "workload",
    description = "Print the path of a workload's file, and first make it if need be.")
final class WorkloadCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "SHAPE", description = "One of ${COMPLETION-CANDIDATES}.")
  Shape shape;

  @Parameters(
      index = "1",
      paramLabel = "USERS",
      converter = Count.class,
      description = "The number of users.")
  int users;

  @Parameters(index = "2", paramLabel = "SEED", description = "Any whole number.")
  long seed;

  @Override
  public Integer call() throws IOException {
    System.out.println(new Workload(shape, users, seed).file());
    return 0;
  }
}
