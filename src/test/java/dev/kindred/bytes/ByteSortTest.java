package dev.kindred.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;

final class ByteSortTest {
  private static final byte[] ALPHABET = {0, 1, 'a', (byte) 0x80, (byte) 0xff};

  /** The strings have zero bytes and long common prefixes, and many are prefixes of others. */
  @RepeatedTest(30)
  void sortsAsUnsignedBytesAndMarksEachRepeat(RepetitionInfo seed) {
    var random = new Random(seed.getCurrentRepetition());
    int common = random.nextInt(20);
    List<byte[]> strings = new ArrayList<>();
    var data = new Bytes();
    long[] items = new long[random.nextInt(seed.getCurrentRepetition() % 10 == 0 ? 300_000 : 6000)];
    for (int i = 0; i < items.length; i++) {
      byte[] string = new byte[random.nextInt(common + 10)];
      for (int at = common; at < string.length; at++) {
        string[at] = ALPHABET[random.nextInt(ALPHABET.length)];
      }
      strings.add(string);
      items[i] = ((long) data.size() << 32) | i;
      data.putString(Slice.of(string));
    }

    BitSet repeats = ByteSort.sort(data.array(), items, new long[items.length]);

    assertThat(Arrays.stream(items).distinct()).hasSize(items.length);
    for (int i = 1; i < items.length; i++) {
      int order =
          Arrays.compareUnsigned(strings.get((int) items[i - 1]), strings.get((int) items[i]));
      assertThat(order).isNotPositive();
      assertThat(repeats.get(i)).isEqualTo(order == 0);
    }
  }
}
