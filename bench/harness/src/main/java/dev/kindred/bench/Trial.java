package dev.kindred.bench;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One finished run of a job. Closing it deletes all that the job wrote. */
record Trial(Path folder, Measurement measurement) implements Closeable {
  private static final long POLL_MILLIS = 20;
  private static final int ERROR_CHARS = 2000;
  private static final Pattern PEAK_KIB = Pattern.compile("VmHWM:\\s*(\\d+)");

  /** Runs a job to its end, and throws if it fails. */
  static Trial run(Job job) throws IOException {
    Path folder = Files.createTempDirectory("trial");
    try {
      job.setUp().accept(folder);
      var builder =
          new ProcessBuilder(job.commandIn(folder))
              .directory(folder.toFile())
              .redirectInput(job.stdin().toFile())
              .redirectOutput(folder.resolve("stdout").toFile())
              .redirectError(folder.resolve("stderr").toFile());
      builder.environment().put("TMPDIR", folder.toString());
      builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1"); // Spares it a host name look-up.

      long start = System.nanoTime();
      Process process = builder.start();
      double peakMib = awaitPeakMib(process);
      var trial = new Trial(folder, new Measurement((System.nanoTime() - start) / 1e9, peakMib));
      if (process.exitValue() != 0) {
        throw trial.failure(job, process.exitValue());
      }
      return trial;
    } catch (IOException e) {
      Folders.delete(folder);
      throw e;
    }
  }

  /** Runs a job for the sake of what it prints. */
  static String output(Job job) throws IOException {
    try (Trial trial = run(job)) {
      return trial.read("stdout");
    }
  }

  Path result() {
    return folder.resolve(Job.OUT);
  }

  String log() throws IOException {
    return read("stderr");
  }

  @Override
  public void close() throws IOException {
    Folders.delete(folder);
  }

  private String read(String stream) throws IOException {
    return new String(Files.readAllBytes(folder.resolve(stream)), StandardCharsets.UTF_8).strip();
  }

  private BenchException failure(Job job, int status) throws IOException {
    String said = log().isEmpty() ? read("stdout") : log();
    String end = said.substring(Math.max(said.length() - ERROR_CHARS, 0));
    return new BenchException("%s ended with status %d: %s".formatted(job.name(), status, end));
  }

  /** Linux keeps the high-water mark, so polling misses only growth after the last poll. */
  private static double awaitPeakMib(Process process) throws InterruptedIOException {
    Path status = Path.of("/proc/" + process.pid() + "/status");
    double peak = 0;
    try {
      do {
        peak = Math.max(peak, readPeakMib(status));
      } while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS));
      return peak;
    } catch (InterruptedException e) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the run was stopped");
    }
  }

  private static double readPeakMib(Path status) {
    try {
      Matcher peak = PEAK_KIB.matcher(Files.readString(status));
      return peak.find() ? Long.parseLong(peak.group(1)) / 1024.0 : 0;
    } catch (IOException e) {
      return 0; // The process has just ended, or this is not Linux.
    }
  }
}
