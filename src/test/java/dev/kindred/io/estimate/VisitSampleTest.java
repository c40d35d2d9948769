package dev.kindred.io.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.kindred.address.Keys;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.Layout;
import dev.kindred.entry.VisitEntry;
import dev.kindred.model.MatchOptions;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class VisitSampleTest {
  /** 20,000 users are behind 10 IPs, and 10 of the input's 100 pieces are read. */
  @ParameterizedTest
  @ValueSource(ints = {1, 10})
  void scalesUpWhetherAUserIsInOneRowOrInMany(int rowsPerUser) {
    var random = new Random(1);
    var sample = new VisitSample(1);
    int[] pieceOfRow = random.ints(20_000L * rowsPerUser, 0, 100).toArray();
    for (int piece = 0; piece < 10; piece++) {
      sample.beginPiece();
      for (int row = 0; row < pieceOfRow.length; row++) {
        if (pieceOfRow[row] == piece) {
          sample.add(entry(row % 20_000, row % 10));
        }
      }
    }

    Estimate scaled = sample.scale(0.1, MatchOptions.create(), 1);

    assertThat(scaled.users()).isCloseTo(20_000, withinPercentage(10));
    assertThat(scaled.links()).isCloseTo(10 * 2000 * 1999, withinPercentage(20));
    assertThat(scaled.matches()).isCloseTo(20_000 * 1000, withinPercentage(10));
  }

  /** Each user is on 4 of 40 IPs, with far more links than the top 1,000 can keep. */
  @ParameterizedTest
  @ValueSource(ints = {1, 8})
  void theTopCutsEachUsersMatchesAndNotEachIps(int thinning) {
    var sample = new VisitSample(thinning);
    sample.beginPiece();
    for (int row = 0; row < 80_000; row++) {
      sample.add(entry(row / 4, row % 40));
    }

    Estimate scaled = sample.scale(1, MatchOptions.create(), 1);

    assertThat(scaled.links()).isCloseTo(40 * 2000 * 1999, withinPercentage(15));
    assertThat(scaled.matches()).isCloseTo(20_000 * 1000, withinPercentage(10));
  }

  private static VisitEntry entry(int user, int ip) {
    var layout = Layout.ofLogins(false);
    var entry = new VisitEntry();
    var key = new Bytes();
    var packed = new Bytes();
    Keys.putIpv4(ip, 32, key);
    key.view(0, entry.key);
    entry.user.set(Slice.of("u" + user));
    entry.write(packed, layout);
    entry.read(new Cursor().set(packed.view(0, new Slice())), layout);
    return entry;
  }
}
