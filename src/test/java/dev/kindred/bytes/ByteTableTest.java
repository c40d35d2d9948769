package dev.kindred.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class ByteTableTest {
  private static final int BATCH = 500;

  /**
   * Among so many strings some twenty pairs share their 32-bit hash, and must still be told apart.
   */
  @Test
  void aBatchGivesEqualStringsOneNumberAndOthersTheirOwn() {
    var random = new Random(1);
    var table = new ByteTable();
    Map<String, Integer> known = new HashMap<>();
    int[] from = new int[BATCH];
    int[] to = new int[BATCH];
    int[] numbers = new int[BATCH];
    for (int batch = 0; batch < 1400; batch++) {
      var data = new Bytes();
      for (int i = 0; i < BATCH; i++) {
        int id = random.nextInt(600_000);
        from[i] = data.size();
        data.put(Slice.of("x".repeat(id % 40) + id));
        to[i] = data.size();
      }

      table.addAll(data.array(), from, to, BATCH, numbers);

      for (int i = 0; i < BATCH; i++) {
        String string = new Slice().set(data.array(), from[i], to[i] - from[i]).toString();
        known.putIfAbsent(string, numbers[i]);
        assertThat(table.get(numbers[i], new Slice()).toString()).isEqualTo(string);
      }
    }
    assertThat(table.size()).isEqualTo(known.size());
    known.forEach((string, number) -> assertThat(table.find(Slice.of(string))).isEqualTo(number));
  }

  /**
   * Words overlap, so each length takes its own way through the comparison, the hash and the copy.
   */
  @Test
  void everyByteOfAStringCountsAtEveryLength() {
    for (int length = 1; length < 80; length++) {
      Slice zeros = Slice.of(new byte[length]);
      for (int at = 0; at < length; at++) {
        byte[] padded = new byte[length + 32];
        padded[3 + at] = 1;
        Slice changed = new Slice().set(padded, 3, length);
        var copy = new Bytes(0);
        copy.put(changed);

        assertThat(changed.sameAs(zeros)).isFalse();
        assertThat(changed.hash(0)).isNotEqualTo(zeros.hash(0));
        assertThat(copy.view(0, new Slice()).copy()).isEqualTo(changed.copy());
        assertThat(copy.view(0, new Slice()).hash(0)).isEqualTo(changed.hash(0));
      }
    }
  }
}
