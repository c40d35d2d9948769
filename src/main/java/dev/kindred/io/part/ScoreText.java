package dev.kindred.io.part;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;

/** Writes a score with the fewest digits that read back as it. Most repeat the one before. */
public final class ScoreText {
  private double last = Double.NaN;
  private Slice text = new Slice();

  public void put(double score, Bytes out) {
    if (score != last) {
      last = score;
      text = Slice.of(NumberOutput.toString(score, true));
    }
    out.put(text);
  }
}
