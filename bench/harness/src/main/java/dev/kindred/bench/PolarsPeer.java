package dev.kindred.bench;

import java.io.IOException;
import java.nio.file.Path;

/** The program in {@code bench/polars}. */
final class PolarsPeer implements Peer {
  private static final Workload TINY = new Workload(Shape.EVENTS, 100, 1);

  @Override
  public String title() {
    return "Polars";
  }

  @Override
  public Job job(Workload workload) throws IOException {
    Trial.output(program(TINY.file(), Job.OUT)); // Installs it, and compiles its kernels.
    return program(workload.file(), Job.OUT);
  }

  @Override
  public Totals totals(Path result) throws IOException {
    return Totals.parse(Trial.output(program(result)));
  }

  private Job program(Object... arguments) {
    return Job.of(title(), Project.ROOT.resolve("bench/polars/run")).withArguments(arguments);
  }
}
