package dev.kindred.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.model.Login;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * Writes logins that have times in each format, with that format's own library and small blocks.
 */
public enum LogFiles {
  CSV,
  HIVE_TEXT,
  JSON_LINES,
  JSON_ARRAY,
  GZIP,
  BZIP2,
  ZSTD,
  LZ4,
  SNAPPY,
  HADOOP_SNAPPY,
  HADOOP_LZ4,
  SEQ,
  BLOCK_SEQ,
  AVRO,
  PARQUET,
  ORC;

  private static final String JSON = "{\"user_id\":\"%s\",\"ip\":\"%s\",\"time\":\"%s\"}";

  public boolean hasHeader() {
    return this != HIVE_TEXT && this != SEQ && this != BLOCK_SEQ;
  }

  /** Writes a file in the folder, and returns it. */
  public Path write(List<Login> logins, Path folder) throws IOException {
    String suffix =
        name()
            .toLowerCase(Locale.ROOT)
            .replaceAll(".*_", "")
            .replace("gzip", "gz")
            .replace("bzip2", "bz2")
            .replace("zstd", "zst");
    Path file = folder.resolve("logins." + suffix);
    String csv = "user_id,ip,time\n" + text(logins, "%s,%s,%s\n", "");
    switch (this) {
      case CSV -> Files.writeString(file, csv);
      case HIVE_TEXT -> Files.writeString(file, text(logins, "%s\1%s\1%s\n", ""));
      case JSON_LINES -> Files.writeString(file, text(logins, JSON, "\n"));
      case JSON_ARRAY -> Files.writeString(file, "[\n" + text(logins, JSON, ",\n") + "]");
      case GZIP -> compress(csv, CompressorStreamFactory.GZIP, file);
      case BZIP2 -> compress(csv, CompressorStreamFactory.BZIP2, file);
      case ZSTD -> compress(csv, CompressorStreamFactory.ZSTANDARD, file);
      case LZ4 -> compress(csv, CompressorStreamFactory.LZ4_FRAMED, file);
      case SNAPPY -> compress(csv, CompressorStreamFactory.SNAPPY_FRAMED, file);
      case HADOOP_SNAPPY, HADOOP_LZ4 -> compressWithHadoop(csv, file);
      case SEQ -> writeSequenceFile(logins, CompressionType.NONE, file);
      case BLOCK_SEQ -> writeSequenceFile(logins, CompressionType.BLOCK, file);
      case AVRO -> writeAvro(logins, file);
      case PARQUET -> writeParquet(logins, file);
      case ORC -> writeOrc(logins, file);
    }
    return file;
  }

  private static String text(List<Login> logins, String row, String between) {
    return logins.stream()
        .map(
            login ->
                row.formatted(
                    login.getUserId(), login.getIp(), Instant.ofEpochMilli(login.getTime())))
        .collect(Collectors.joining(between));
  }

  private static void compress(String text, String codec, Path file) throws IOException {
    try (OutputStream out =
        new CompressorStreamFactory()
            .createCompressorOutputStream(codec, Files.newOutputStream(file))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private static void compressWithHadoop(String text, Path file) throws IOException {
    CompressionCodec codec =
        new CompressionCodecFactory(new Configuration())
            .getCodec(new org.apache.hadoop.fs.Path(file.toUri()));
    try (OutputStream out = codec.createOutputStream(Files.newOutputStream(file))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private static void writeSequenceFile(List<Login> logins, CompressionType compression, Path file)
      throws IOException {
    var conf = new Configuration();
    conf.setInt("io.seqfile.compress.blocksize", 600);
    try (var out =
        SequenceFile.createWriter(
            conf,
            SequenceFile.Writer.file(new org.apache.hadoop.fs.Path(file.toUri())),
            SequenceFile.Writer.keyClass(BytesWritable.class),
            SequenceFile.Writer.valueClass(Text.class),
            SequenceFile.Writer.syncInterval(600),
            SequenceFile.Writer.compression(compression))) {
      for (Login login : logins) {
        out.append(new BytesWritable(), new Text(text(List.of(login), "%s\1%s\1%s", "")));
      }
    }
  }

  private static void writeAvro(List<Login> logins, Path file) throws IOException {
    try (var out = new DataFileWriter<>(new SpecificDatumWriter<>(Login.class))) {
      out.setCodec(CodecFactory.deflateCodec(1))
          .setSyncInterval(400)
          .create(Login.getClassSchema(), file.toFile());
      for (Login login : logins) {
        out.append(login);
      }
    }
  }

  private static void writeParquet(List<Login> logins, Path file) throws IOException {
    var schema =
        MessageTypeParser.parseMessageType(
            "message m { optional binary user_id (STRING); required binary ip (STRING); optional int64 time (TIMESTAMP(MICROS,true)); }");
    try (var out =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(schema)
            .withRowGroupRowCountLimit(500)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .build()) {
      for (Login login : logins) {
        out.write(
            new SimpleGroup(schema)
                .append("user_id", login.getUserId())
                .append("ip", login.getIp())
                .append("time", login.getTime() * 1000));
      }
    }
  }

  private static void writeOrc(List<Login> logins, Path file) throws IOException {
    var schema = TypeDescription.fromString("struct<user_id:string,ip:string,time:timestamp>");
    var conf = new Configuration();
    conf.setInt("orc.stripe.row.count", 500);
    conf.setInt("orc.rows.between.memory.checks", 1);
    try (var out =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(file.toUri()),
            OrcFile.writerOptions(conf).setSchema(schema).useUTCTimestamp(true))) {
      var batch = schema.createRowBatch(1);
      for (Login login : logins) {
        batch.reset();
        batch.size = 1;
        ((BytesColumnVector) batch.cols[0]).setVal(0, login.getUserId().getBytes(UTF_8));
        ((BytesColumnVector) batch.cols[1]).setVal(0, login.getIp().getBytes(UTF_8));
        ((TimestampColumnVector) batch.cols[2]).setIsUTC(true);
        ((TimestampColumnVector) batch.cols[2]).set(0, new Timestamp(login.getTime()));
        out.addRowBatch(batch);
      }
    }
  }
}
