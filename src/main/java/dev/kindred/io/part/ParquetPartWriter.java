package dev.kindred.io.part;

import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.io.fs.Place;
import dev.kindred.ranking.RankingDecoder;
import java.io.IOException;
import java.util.Map;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopStreams;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes rankings as Parquet, column by column. A mark is a row's number. */
final class ParquetPartWriter implements PartFormat.Writer {
  // Hive cannot read a list whose doubles have the IEEE 754 order, which is Parquet's default.
  static final MessageType SCHEMA =
      MessageTypeParser.parseMessageType(
          """
          message Ranking {
            required binary user_id (STRING);
            required int32 candidates;
            required group matches (LIST) {
              repeated group list {
                required group element {
                  required binary user_id (STRING);
                  required int32 shared_ips;
                  required int32 rarest_ip_users;
                  optional double score columnorder(TYPE_DEFINED_ORDER);
                }
              }
            }
          }
          """);

  /** A look-up decodes up to one row group, so they are small. In bytes of records. */
  private static final long ROW_GROUP_BYTES = 16 << 20;

  private static final String OTHER_ID = "matches.list.element.user_id";
  private static final ParquetProperties PROPERTIES =
      ParquetProperties.builder()
          .withDictionaryEncoding("user_id", false)
          .withDictionaryEncoding(OTHER_ID, false)
          .withStatisticsEnabled(OTHER_ID, false)
          .withSizeStatisticsEnabled(false)
          .build();

  private final ParquetFileWriter file;
  private final CodecFactory codecs;
  private final RankingDecoder ranking = new RankingDecoder();
  private final Cursor cursor = new Cursor();
  private RowGroup group;
  private long rows;

  ParquetPartWriter(Place place) throws IOException {
    file =
        new ParquetFileWriter(
            new Output(place),
            SCHEMA,
            ParquetFileWriter.Mode.CREATE,
            ROW_GROUP_BYTES,
            0,
            null,
            PROPERTIES);
    file.start();
    codecs = new CodecFactory(place.fs().getConf(), PROPERTIES.getPageSizeThreshold());
    group = new RowGroup(codecs);
  }

  @Override
  public void write(Slice record) throws IOException {
    group.add(ranking.begin(cursor.set(record)));
    rows++;
    group.bytes += record.length();
    if (group.bytes >= ROW_GROUP_BYTES) {
      group.writeTo(file);
      group = new RowGroup(codecs);
    }
  }

  @Override
  public long mark() {
    return rows;
  }

  @Override
  public void close() throws IOException {
    if (group.rows > 0) {
      group.writeTo(file);
    }
    file.end(Map.of("kindred.format.version", Integer.toString(PartFormat.VERSION)));
    codecs.release();
  }

  private static final class RowGroup {
    private final ColumnChunkPageWriteStore pages;
    private final ColumnWriteStore store;
    private final ColumnWriter[] columns;
    private long rows;
    private long bytes;

    RowGroup(CodecFactory codecs) {
      pages =
          ColumnChunkPageWriteStore.builder()
              .withCompressorProvider(column -> codecs.getCompressor(CompressionCodecName.SNAPPY))
              .withSchema(SCHEMA)
              .withAllocator(PROPERTIES.getAllocator())
              .withColumnIndexTruncateLength(PROPERTIES.getColumnIndexTruncateLength())
              .build();
      store = PROPERTIES.newColumnWriteStore(SCHEMA, pages);
      columns =
          SCHEMA.getColumns().stream().map(store::getColumnWriter).toArray(ColumnWriter[]::new);
    }

    /** Each value goes with its repetition level and its definition level. */
    void add(RankingDecoder ranking) {
      columns[0].write(binary(ranking.user()), 0, 0);
      columns[1].write(ranking.candidates(), 0, 0);
      for (int repeated = 0; ranking.nextMatch(); repeated = 1) {
        columns[2].write(binary(ranking.other()), repeated, 1);
        columns[3].write(ranking.shared(), repeated, 1);
        columns[4].write(ranking.rarest(), repeated, 1);
        if (ranking.hasScore()) {
          columns[5].write(ranking.score(), repeated, 2);
        } else {
          columns[5].writeNull(repeated, 1);
        }
      }
      store.endRecord();
      rows++;
    }

    void writeTo(ParquetFileWriter file) throws IOException {
      file.startBlock(rows);
      store.flush();
      pages.flushToFileWriter(file);
      file.endBlock();
      store.close();
      pages.close();
    }

    private static Binary binary(Slice text) {
      return Binary.fromReusedByteArray(text.array(), text.from(), text.length());
    }
  }

  private record Output(Place file) implements OutputFile {
    @Override
    public PositionOutputStream create(long blockSizeHint) throws IOException {
      return HadoopStreams.wrap(Checksums.create(file));
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSizeHint) throws IOException {
      return create(blockSizeHint);
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
