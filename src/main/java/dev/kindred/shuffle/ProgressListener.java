package dev.kindred.shuffle;

/** Hears how far a run has come. Several threads call it, and often. */
public interface ProgressListener {
  /**
   * Takes the name of the step that is running.
   *
   * @param stepsLeft the number of steps that follow it
   * @param done the share of it that is done, from 0 to 1
   */
  void update(String step, int stepsLeft, double done);
}
