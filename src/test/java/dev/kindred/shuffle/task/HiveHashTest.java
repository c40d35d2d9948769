package dev.kindred.shuffle.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.bytes.Slice;
import org.apache.hive.common.util.Murmur3;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class HiveHashTest {
  @Test
  void givesHivesPublishedValue() {
    assertThat(HiveHash.hash(Slice.of("test string"))).isEqualTo(-138301454);
  }

  /** Hive's Murmur3 differs from the standard one where the last bytes are not ASCII. */
  @ParameterizedTest
  @ValueSource(strings = {"", "192.0.2.1", "é", "abcdé", "李", "2001:db8::/64"})
  void isHivesOwnFunction(String key) {
    assertThat(HiveHash.hash(Slice.of(key))).isEqualTo(Murmur3.hash32(Slice.of(key).array()));
  }
}
