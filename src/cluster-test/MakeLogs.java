import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * Writes made-up logins into a folder, the same ones every time, with a file in each input format.
 * The users ann and zoë share one IP for each file, so their match shows whether all were read.
 */
public final class MakeLogs {
  private static final int USERS = 3000;
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

  private record Login(String user, String ip, String time) {}

  private final Random random = new Random(1);
  private int files;

  private MakeLogs() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    var logs = new MakeLogs();
    Files.writeString(folder.resolve("logins.csv"), csv(logs.nextFile(30_000)));
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("logins.csv.gz")))) {
      out.write(csv(logs.nextFile(2000)).getBytes(UTF_8));
    }
    Files.write(
        folder.resolve("logins.jsonl"), logs.nextFile(2000).stream().map(MakeLogs::json).toList());
    writeAvro(logs.nextFile(2000), folder.resolve("logins.avro"));
    writeParquet(logs.nextFile(2000), folder.resolve("logins.parquet"));
    writeOrc(logs.nextFile(2000), folder.resolve("logins.orc"));
  }

  private List<Login> nextFile(int rows) {
    files++;
    List<Login> logins = new ArrayList<>();
    logins.add(new Login("ann", "192.0.2." + files, time()));
    logins.add(new Login("zoë", "192.0.2." + files, time()));
    while (logins.size() < rows) {
      int user = random.nextInt(USERS);
      logins.add(new Login("user" + user, ip(user), time()));
    }
    return logins;
  }

  /** Returns a hot exit, a household's network, one of many rare IPs, or no address. */
  private String ip(int user) {
    return switch (random.nextInt(10)) {
      case 0 -> user < 300 ? "203.0.113.7" : "unknown";
      case 1, 2, 3 -> "2001:db8:0:%x::%x".formatted(user / 3, random.nextInt(1 << 16));
      default -> "10.0.%d.%d".formatted(random.nextInt(64), random.nextInt(256));
    };
  }

  private String time() {
    return START.plusSeconds(random.nextInt(1 << 21)).toString();
  }

  private static String csv(List<Login> logins) {
    var text = new StringBuilder("user_id,ip,time\n");
    logins.forEach(login -> text.append("%s,%s,%s\n".formatted(login.user, login.ip, login.time)));
    return text.toString();
  }

  private static String json(Login login) {
    return "{\"user_id\":\"%s\",\"ip\":\"%s\",\"time\":\"%s\"}"
        .formatted(login.user, login.ip, login.time);
  }

  private static void writeAvro(List<Login> logins, Path file) throws IOException {
    Schema schema =
        SchemaBuilder.record("Login")
            .fields()
            .requiredString("user_id")
            .requiredString("ip")
            .requiredString("time")
            .endRecord();
    try (var out = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(schema))) {
      out.setCodec(CodecFactory.snappyCodec()).create(schema, file.toFile());
      for (Login login : logins) {
        out.append(
            new GenericRecordBuilder(schema)
                .set("user_id", login.user)
                .set("ip", login.ip)
                .set("time", login.time)
                .build());
      }
    }
  }

  private static void writeParquet(List<Login> logins, Path file) throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            """
            message login {
              required binary user_id (STRING);
              required binary ip (STRING);
              required binary time (STRING);
            }
            """);
    try (var out =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(schema)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .build()) {
      for (Login login : logins) {
        out.write(
            new SimpleGroup(schema)
                .append("user_id", login.user)
                .append("ip", login.ip)
                .append("time", login.time));
      }
    }
  }

  private static void writeOrc(List<Login> logins, Path file) throws IOException {
    TypeDescription schema =
        TypeDescription.fromString("struct<user_id:string,ip:string,time:string>");
    VectorizedRowBatch batch = schema.createRowBatch(logins.size());
    for (Login login : logins) {
      List<String> cells = List.of(login.user, login.ip, login.time);
      for (int column = 0; column < cells.size(); column++) {
        ((BytesColumnVector) batch.cols[column])
            .setVal(batch.size, cells.get(column).getBytes(UTF_8));
      }
      batch.size++;
    }
    try (var out =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(file.toUri()),
            OrcFile.writerOptions(new Configuration()).setSchema(schema))) {
      out.addRowBatch(batch);
    }
  }
}
