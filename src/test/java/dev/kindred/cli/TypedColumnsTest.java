package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;

/**
 * Warehouse tables: a nested integer id above 2^53, an array of IPs, a boolean outcome, and nulls.
 */
final class TypedColumnsTest extends CommandTest {
  private static final long BIG = (1L << 53) + 1;
  private static final List<String> LINKED = List.of("7 " + BIG + " 1 2", BIG + " 7 1 2");

  /** An id of 0 stands for null. */
  private record Source(long id, List<String> ips, boolean success) {}

  private static final List<Source> ROWS =
      List.of(
          new Source(BIG, List.of(B, A), true),
          new Source(8, List.of(), true),
          new Source(0, List.of(A), true),
          new Source(9, List.of(A), false),
          new Source(7, List.of(A), true));

  @Test
  void avro() throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type": "record", "name": "R", "fields": [
                  {"name": "extra", "type": {"type": "map", "values": "double"}},
                  {"name": "user", "type": {"type": "record", "name": "U", "fields": [{"name": "id", "type": ["null", "long"]}]}},
                  {"name": "ips", "type": {"type": "array", "items": "string"}},
                  {"name": "success", "type": "boolean"}]}
                """);
    try (var out =
        new DataFileWriter<>(new GenericDatumWriter<>(schema))
            .create(schema, folder.resolve("t").toFile())) {
      for (Source row : ROWS) {
        String json =
            "{\"extra\":{\"k\":0.5},\"user\":{\"id\":%s},\"ips\":%s,\"success\":%s}"
                .formatted(
                    row.id == 0 ? "null" : "{\"long\":" + row.id + "}",
                    row.ips.stream().map("\"%s\""::formatted).toList(),
                    row.success);
        out.append(
            new GenericDatumReader<>(schema)
                .read(null, DecoderFactory.get().jsonDecoder(schema, json)));
        out.sync();
      }
    }

    assertThat(kindred("run ~/t").rows()).isEqualTo(LINKED);
  }

  @Test
  void parquet() throws IOException {
    var schema =
        MessageTypeParser.parseMessageType(
            """
            message m {
              required group user { optional int64 id; }
              optional group ips (LIST) { repeated group bag { optional binary array_element (STRING); } }
              required boolean success;
              required double rounded;
            }
            """);
    try (var out =
        ExampleParquetWriter.builder(new LocalOutputFile(folder.resolve("t")))
            .withType(schema)
            .build()) {
      for (Source row : ROWS) {
        var group =
            new SimpleGroup(schema)
                .append("success", row.success)
                .append("rounded", (double) row.id);
        var user = group.addGroup("user");
        if (row.id != 0) {
          user.add("id", row.id);
        }
        var ips = group.addGroup("ips");
        row.ips.forEach(ip -> ips.addGroup("bag").add("array_element", ip));
        out.write(group);
      }
    }

    assertThat(kindred("run ~/t").rows()).isEqualTo(LINKED);
    kindred("run ~/t --user-column rounded").failed("row 1", "lost its last digits");
  }

  @Test
  void orc() throws IOException {
    var schema =
        TypeDescription.fromString(
            "struct<user:struct<id:bigint>,ips:array<string>,success:boolean>");
    try (var out =
        OrcFile.createWriter(
            new Path(folder.resolve("t").toUri()),
            OrcFile.writerOptions(new Configuration()).setSchema(schema))) {
      var batch = schema.createRowBatch();
      var ids = (LongColumnVector) ((StructColumnVector) batch.cols[0]).fields[0];
      var ips = (ListColumnVector) batch.cols[1];
      ids.noNulls = false;
      for (Source row : ROWS) {
        int at = batch.size++;
        ids.vector[at] = row.id;
        ids.isNull[at] = row.id == 0;
        ips.offsets[at] = ips.childCount;
        ips.lengths[at] = row.ips.size();
        row.ips.forEach(
            ip -> ((BytesColumnVector) ips.child).setVal(ips.childCount++, ip.getBytes(UTF_8)));
        ((LongColumnVector) batch.cols[2]).vector[at] = row.success ? 1 : 0;
      }
      out.addRowBatch(batch);
    }

    assertThat(kindred("run ~/t").rows()).isEqualTo(LINKED);
  }
}
