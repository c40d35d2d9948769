package dev.kindred.io.table;

import dev.kindred.bytes.Cursor;
import dev.kindred.model.IpEvidence;
import dev.kindred.model.Ranking;
import dev.kindred.model.UserEvidence;
import dev.kindred.model.UserTotals;
import dev.kindred.model.Visit;
import dev.kindred.rank.RankingDecoder;
import dev.kindred.shuffle.Lane;
import dev.kindred.visit.VisitEntry;
import java.util.Locale;
import org.apache.avro.Schema;

/** A set of part files. Each is sorted by its records' first field, which also picks the part. */
enum Table {
  RANKINGS("", 128 << 10),
  USER_EVIDENCE("_evidence/by-user/", 16 << 10),
  IP_EVIDENCE("_evidence/by-ip/", 16 << 10),
  USER_TOTALS("_evidence/users/", 16 << 10),
  VISITS("", 128 << 10);

  private final String folder;
  private final int blockBytes;

  Table(String folder, int blockBytes) {
    this.folder = folder;
    this.blockBytes = blockBytes;
  }

  static Table of(Lane lane) {
    return switch (lane) {
      case RANKINGS -> RANKINGS;
      case USER_EVIDENCE -> USER_EVIDENCE;
      case IP_EVIDENCE -> IP_EVIDENCE;
      case VISITS -> VISITS;
      default -> throw new IllegalArgumentException(lane + " is not stored");
    };
  }

  /** Returns how much a look-up reads at least. */
  int blockBytes() {
    return blockBytes;
  }

  /** Only rankings come in more than one format. */
  PartFormat format(PartFormat ofRankings) {
    return this == RANKINGS ? ofRankings : PartFormat.AVRO;
  }

  boolean isIndexed() {
    return this != VISITS;
  }

  /** Returns a part's path inside the folder. */
  String file(int part, PartFormat ofRankings) {
    return this == VISITS
        ? String.format(Locale.ROOT, "%06d_0", part)
        : String.format(Locale.ROOT, "%spart-%05d%s", folder, part, format(ofRankings).suffix());
  }

  Schema schema() {
    return switch (this) {
      case RANKINGS -> Ranking.getClassSchema();
      case USER_EVIDENCE -> UserEvidence.getClassSchema();
      case IP_EVIDENCE -> IpEvidence.getClassSchema();
      case USER_TOTALS -> UserTotals.getClassSchema();
      case VISITS -> Visit.getClassSchema();
    };
  }

  /** Moves past one record of a table that {@link #isIndexed}. */
  void skip(Cursor record) {
    switch (this) {
      case RANKINGS -> new RankingDecoder().begin(record).skipRest();
      case IP_EVIDENCE -> EvidenceTables.readKeyUsers(record, user -> {});
      case USER_TOTALS -> EvidenceTables.readTotals(record);
      case USER_EVIDENCE -> EvidenceTables.readUse(record, new VisitEntry());
      case VISITS -> throw new IllegalStateException("visits are not looked up");
    }
  }
}
