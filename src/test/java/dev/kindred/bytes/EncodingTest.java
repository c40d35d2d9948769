package dev.kindred.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.model.Match;
import dev.kindred.model.Ranking;
import dev.kindred.ranking.RankingDecoder;
import dev.kindred.ranking.RankingEncoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificDatumWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The kernels' own packing is Avro's, byte for byte. */
final class EncodingTest {
  @ParameterizedTest
  @ValueSource(longs = {0, -1, 63, 64, -65, 1L << 31, Long.MAX_VALUE, Long.MIN_VALUE})
  void aNumberIsAvrosAndReadsBack(long number) throws IOException {
    var avro = new ByteArrayOutputStream();
    EncoderFactory.get().directBinaryEncoder(avro, null).writeLong(number);
    var ours = new Bytes();
    var decimal = new Bytes();

    ours.putNumber(number);
    decimal.putDecimal(number);

    assertThat(ours.view(0, new Slice()).copy()).isEqualTo(avro.toByteArray());
    assertThat(new Cursor().set(Slice.of(avro.toByteArray())).readNumber()).isEqualTo(number);
    assertThat(decimal.view(0, new Slice())).hasToString(Long.toString(number));
  }

  @Test
  void aRankingIsAvrosAndReadsBack() throws IOException {
    var ranking =
        new Ranking(
            "é".repeat(100),
            70_000,
            List.of(
                new Match("a", 300, 2, 0.25),
                new Match("b".repeat(16), 300, 2, 0.25),
                new Match("c".repeat(17), 1, 9, null)));
    var avro = new ByteArrayOutputStream();
    new SpecificDatumWriter<>(Ranking.class)
        .write(ranking, EncoderFactory.get().directBinaryEncoder(avro, null));
    var ours = new Bytes();

    new RankingEncoder().write(ranking, ours);

    assertThat(ours.view(0, new Slice()).copy()).isEqualTo(avro.toByteArray());
    assertThat(
            new RankingDecoder().begin(new Cursor().set(Slice.of(avro.toByteArray()))).toRecord())
        .isEqualTo(ranking);
  }
}
