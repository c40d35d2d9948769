package dev.kindred.io.table;

import dev.kindred.bytes.Cursor;
import dev.kindred.io.part.PartFormat;
import dev.kindred.list.ListUsers;
import dev.kindred.model.Block;
import dev.kindred.model.IpEvidence;
import dev.kindred.model.KeyVisit;
import dev.kindred.model.Ranking;
import dev.kindred.model.UserEvidence;
import dev.kindred.model.UserTotals;
import dev.kindred.model.Visit;
import dev.kindred.ranking.RankingCodec;
import dev.kindred.ranking.RankingDecoder;
import dev.kindred.shuffle.task.Codec;
import dev.kindred.visit.KeepFrequent;
import dev.kindred.visit.VisitsTable;
import java.util.Locale;
import org.apache.avro.Schema;

/** A set of part files. Each is sorted by its records' first field, which also picks the part. */
enum Table {
  RANKINGS(RankingCodec.INSTANCE, "", 128 << 10),
  USER_EVIDENCE(ListUsers.USER_EVIDENCE, "_evidence/by-user/", 16 << 10),
  IP_EVIDENCE(ListUsers.KEY_EVIDENCE, "_evidence/by-ip/", 16 << 10),
  USER_TOTALS(KeepFrequent.USER_TOTALS, "_evidence/users/", 16 << 10),
  VISITS(VisitsTable.OF_ONE_KIND, "", 128 << 10),
  VISITS_OF_KINDS(VisitsTable.OF_KINDS, "", 128 << 10);

  private final String output;
  private final String folder;
  private final int blockBytes;

  Table(Codec<?> output, String folder, int blockBytes) {
    this.output = output.name();
    this.folder = folder;
    this.blockBytes = blockBytes;
  }

  /** Returns the table that stores a block. */
  static Table of(Block block) {
    for (Table table : values()) {
      if (table.output.equals(block.getOutput())) {
        return table;
      }
    }
    throw new IllegalArgumentException(block.getOutput() + " are not stored");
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
    return this != VISITS && this != VISITS_OF_KINDS;
  }

  /** Returns a part's path inside the folder. */
  String file(int part, PartFormat ofRankings) {
    return !isIndexed()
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
      case VISITS_OF_KINDS -> KeyVisit.getClassSchema();
    };
  }

  /** Moves past one record of a table that {@link #isIndexed}. */
  void skip(Cursor record) {
    switch (this) {
      case RANKINGS -> new RankingDecoder().begin(record).skipRest();
      case IP_EVIDENCE -> EvidenceTables.readKeyUsers(record, user -> {});
      case USER_TOTALS -> EvidenceTables.skipTotals(record);
      case USER_EVIDENCE -> EvidenceTables.skipUse(record);
      case VISITS, VISITS_OF_KINDS -> throw new IllegalStateException("visits are not looked up");
    }
  }
}
