package dev.kindred.bench;

import com.google.common.math.Quantiles;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A process's wall time and peak resident memory, which is 0 where the system does not tell. */
record Measurement(double seconds, double peakMib) {
  static Measurement median(List<Measurement> runs) {
    return new Measurement(median(runs, Measurement::seconds), median(runs, Measurement::peakMib));
  }

  private static double median(List<Measurement> runs, ToDoubleFunction<Measurement> figure) {
    return Quantiles.median().compute(runs.stream().mapToDouble(figure).toArray());
  }

  /** Returns how many times as long this took as the other. */
  double over(Measurement other) {
    return seconds / other.seconds;
  }

  String secondsText() {
    return Table.figure(seconds);
  }

  String mibText() {
    return peakMib == 0 ? "" : Table.count(Math.round(peakMib));
  }
}
