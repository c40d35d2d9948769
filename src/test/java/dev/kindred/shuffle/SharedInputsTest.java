package dev.kindred.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.kindred.model.KindredException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class SharedInputsTest {
  private static final List<Integer> INPUTS = IntStream.range(0, 200).boxed().toList();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 64})
  void eachInputIsTakenOnce(int threads) {
    List<List<Integer>> taken =
        new SharedInputs<>(INPUTS, done -> {})
            .workOn(
                threads,
                inputs -> {
                  List<Integer> its = new ArrayList<>();
                  inputs.forEach(its::add);
                  return its;
                });

    assertThat(taken).hasSize(threads);
    assertThat(taken.stream().flatMap(List::stream).sorted()).isEqualTo(INPUTS);
  }

  @Test
  void theFailureOfTheFirstInputIsReportedEvenIfItComesLast() {
    var laterHasFailed = new CountDownLatch(1);
    Consumer<Integer> failing =
        input -> {
          if (input == 0) {
            Uninterruptibles.awaitUninterruptibly(laterHasFailed);
          }
          laterHasFailed.countDown();
          throw new KindredException("input " + input);
        };

    assertThatThrownBy(
            () ->
                new SharedInputs<>(INPUTS, done -> {})
                    .workOn(
                        2,
                        inputs -> {
                          inputs.forEach(failing);
                          return "done";
                        }))
        .hasMessage("input 0");
  }
}
