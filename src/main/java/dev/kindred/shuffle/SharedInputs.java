package dev.kindred.shuffle;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/**
 * A DoFn's splits or parts, which several threads take in turn.
 *
 * <p>If one fails, those after it are given up and those before it are finished. So the failure
 * that is reported is the one that a single thread would have met.
 */
final class SharedInputs<I> {
  /** What each thread does. */
  interface Job<I, R> {
    R run(SharedInputs<I>.Taker inputs) throws IOException;
  }

  private final List<I> inputs;
  private final DoubleConsumer progress;
  private final AtomicInteger taken = new AtomicInteger();
  private final AtomicInteger firstFailed = new AtomicInteger(Integer.MAX_VALUE);
  private final DoubleAdder done = new DoubleAdder();

  SharedInputs(List<I> inputs, DoubleConsumer progress) {
    this.inputs = inputs;
    this.progress = progress;
  }

  /** Runs the job on up to this many threads, and returns what each of them gave. */
  <R> List<R> workOn(int threads, Job<I, R> job) {
    List<Taker> takers = new ArrayList<>();
    List<FutureTask<R>> running = new ArrayList<>();
    while (takers.size() < Math.min(threads, inputs.size())) {
      var taker = new Taker();
      var task = new FutureTask<>(() -> taker.run(job));
      takers.add(taker);
      running.add(task);
      new Thread(task, "kindred-" + takers.size()).start();
    }
    List<R> results = new ArrayList<>();
    var failures = new TreeMap<Integer, Throwable>();
    for (int i = 0; i < running.size(); i++) {
      try {
        results.add(running.get(i).get());
      } catch (ExecutionException e) {
        failures.putIfAbsent(takers.get(i).current, requireNonNull(e.getCause()));
      } catch (InterruptedException e) {
        firstFailed.set(-1);
        Thread.currentThread().interrupt();
        throw new CancellationException("the run was stopped");
      }
    }
    if (!failures.isEmpty()) {
      rethrow(failures.firstEntry().getValue());
    }
    return results;
  }

  private static void rethrow(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    throw failure instanceof IOException io
        ? new UncheckedIOException(io)
        : (RuntimeException) failure;
  }

  /** One thread's view of the inputs. */
  final class Taker {
    private int current = -1;
    private double reported;

    /** Hands over the inputs that no other thread has taken. */
    void forEach(Consumer<I> worker) {
      while ((current = taken.getAndIncrement()) < inputs.size()) {
        reported = 0;
        progress(0);
        worker.accept(inputs.get(current));
        progress(1);
      }
    }

    /** Takes the share of the present input that is done. It ends the work after a failure. */
    void progress(double share) {
      if (current > firstFailed.get()) {
        throw new CancellationException("another thread failed");
      }
      if (share > reported) {
        done.add(share - reported);
        reported = share;
      }
      progress.accept(done.sum() / inputs.size());
    }

    private <R> R run(Job<I, R> job) throws IOException {
      try {
        return job.run(this);
      } catch (IOException | RuntimeException | Error e) {
        firstFailed.accumulateAndGet(current, Math::min);
        throw e;
      }
    }
  }
}
