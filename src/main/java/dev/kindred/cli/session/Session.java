package dev.kindred.cli.session;

import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.PlainLocalFiles;
import dev.kindred.run.Runner;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** What one command works with. All that it holds is closed when it ends, by Ctrl-C too. */
public final class Session implements Closeable {
  private final Configuration conf;
  private final Console console;
  private final boolean standalone;
  private final Deque<Closeable> held = new ArrayDeque<>();
  private @Nullable Runner runner;
  private boolean closed;

  /** Opens something that is to be held. */
  public interface Opener<T extends Closeable> {
    T open() throws IOException;
  }

  /** {@code standalone} is false under {@code hadoop jar}. */
  public Session(Configuration conf, Console console, boolean standalone) {
    this.conf = conf;
    this.console = console;
    this.standalone = standalone;
  }

  /** Returns a session that is also closed if the process is stopped. */
  public static Session ofProcess(Configuration conf, Console console, boolean standalone) {
    var session = new Session(conf, console, standalone);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  PlainLocalFiles.seal();
                  session.close();
                }));
    return session;
  }

  public Configuration conf() {
    return conf;
  }

  /** Returns false under {@code hadoop jar}. */
  public boolean isStandalone() {
    return standalone;
  }

  public Console console() {
    return console;
  }

  public Place place(String path) throws IOException {
    return Place.parse(path, conf);
  }

  public Runner runner() throws IOException {
    if (runner == null) {
      runner = hold(() -> new Runner(conf));
    }
    return runner;
  }

  /** Opens it under the lock that {@link #close} takes, so that Ctrl-C cannot fall in between. */
  public synchronized <T extends Closeable> T hold(Opener<T> opener) throws IOException {
    if (closed) {
      throw new InterruptedIOException("the run was stopped");
    }
    T resource = opener.open();
    held.push(resource);
    return resource;
  }

  public synchronized boolean isClosed() {
    return closed;
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (runner != null) {
      runner.stop(); // Its tasks write to the other things that are held.
    }
    while (!held.isEmpty()) {
      try {
        held.pop().close();
      } catch (IOException e) {
        console.sayError(
            "kindred: some temporary files remain, and the next run will clear them: "
                + e.getMessage());
      }
    }
  }
}
