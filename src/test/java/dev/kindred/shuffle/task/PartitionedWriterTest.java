package dev.kindred.shuffle.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class PartitionedWriterTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 3000})
  void eachPartGetsItsEntriesWholeAndInOrder(int parts) {
    Map<Integer, List<String>> given = new HashMap<>();
    Map<Integer, List<String>> sent = new HashMap<>();
    var writer =
        new PartitionedWriter(
            "entries",
            parts,
            1 << 20,
            block -> {
              for (Cursor entries = Cursor.of(block.getEntries()); entries.hasMore(); ) {
                add(sent, block.getPart(), entries.readString(new Slice()).copy());
              }
            });

    var random = new Random(parts);
    for (int i = 0; i < 30_000; i++) {
      byte[] entry = new byte[random.nextInt(i % 1000 == 0 ? 100_000 : 80)];
      random.nextBytes(entry);
      int part = random.nextBoolean() ? random.nextInt(parts) : parts - 1;
      writer.begin().putString(Slice.of(entry));
      writer.end(part);
      add(given, part, entry);
    }
    writer.flush();

    assertThat(sent).isEqualTo(given);
  }

  private static void add(Map<Integer, List<String>> entries, int part, byte[] entry) {
    entries.computeIfAbsent(part, unused -> new ArrayList<>()).add(HexFormat.of().formatHex(entry));
  }
}
