package dev.kindred.bench;

import dev.kindred.model.Login;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Rewrites a CSV log of events in the binary formats, each with its usual codec. */
final class BinaryWriters {
  private static final MessageType PARQUET_SCHEMA =
      MessageTypeParser.parseMessageType(
          """
          message login {
            required binary user_id (STRING);
            required binary ip (STRING);
            required int64 time (TIMESTAMP(MILLIS, true));
          }
          """);

  private BinaryWriters() {}

  /** Writes {@link Login} records, which the library reads too. */
  static void avro(Path log, Path file) throws IOException {
    try (var out = new DataFileWriter<>(new SpecificDatumWriter<>(Login.class))) {
      out.setCodec(CodecFactory.snappyCodec()).create(Login.getClassSchema(), file.toFile());
      Event.readAll(
          log,
          event -> out.append(new Login(event.user(), event.ip(), event.instant().toEpochMilli())));
    }
  }

  static void parquet(Path log, Path file) throws IOException {
    try (ParquetWriter<Group> out =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(PARQUET_SCHEMA)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .build()) {
      Event.readAll(
          log,
          event ->
              out.write(
                  new SimpleGroup(PARQUET_SCHEMA)
                      .append("user_id", event.user())
                      .append("ip", event.ip())
                      .append("time", event.instant().toEpochMilli())));
    }
  }

  static void orc(Path log, Path file) throws IOException {
    var conf = new Configuration();
    var schema = TypeDescription.fromString("struct<user_id:string,ip:string,time:timestamp>");
    VectorizedRowBatch batch = schema.createRowBatch();
    try (var files = new RawLocalFileSystem()) { // Hadoop's usual one adds a checksum file.
      files.initialize(file.toUri(), conf);
      OrcFile.WriterOptions options =
          OrcFile.writerOptions(conf).setSchema(schema).fileSystem(files);
      try (org.apache.orc.Writer out =
          OrcFile.createWriter(new org.apache.hadoop.fs.Path(file.toUri()), options)) {
        Event.readAll(
            log,
            event -> {
              if (batch.size == batch.getMaxSize()) {
                out.addRowBatch(batch);
                batch.reset();
              }
              add(event, batch);
            });
        out.addRowBatch(batch);
      }
    }
  }

  /** Writes rows of Hive text under empty keys, uncompressed, as Hive does by default. */
  static void sequenceFile(Path log, Path file) throws IOException {
    var key = new BytesWritable();
    try (var stream =
            new FSDataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)), null);
        SequenceFile.Writer out =
            SequenceFile.createWriter(
                new Configuration(),
                SequenceFile.Writer.stream(stream),
                SequenceFile.Writer.keyClass(BytesWritable.class),
                SequenceFile.Writer.valueClass(Text.class),
                SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE))) {
      Event.readAll(
          log, event -> out.append(key, new Text(event.join(TextWriters.HIVE_DELIMITER))));
    }
  }

  private static void add(Event event, VectorizedRowBatch batch) {
    int row = batch.size++;
    ((BytesColumnVector) batch.cols[0]).setVal(row, event.user().getBytes(StandardCharsets.UTF_8));
    ((BytesColumnVector) batch.cols[1]).setVal(row, event.ip().getBytes(StandardCharsets.UTF_8));
    ((TimestampColumnVector) batch.cols[2]).set(row, Timestamp.from(event.instant()));
  }
}
