package dev.kindred.io.format.binary;

import dev.kindred.io.fs.Place;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.util.HadoopStreams;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;

/** The row groups of a Parquet file, column by column, with no record built. */
public final class ParquetFile implements Closeable {
  private final ParquetFileReader reader;

  /** Opens the row groups whose middle lies in {@code [start, end)}. */
  public ParquetFile(Place file, long fileLength, long start, long end) throws IOException {
    reader =
        ParquetFileReader.open(
            new Input(file, fileLength),
            HadoopReadOptions.builder(file.fs().getConf())
                .withRange(start, end)
                .usePageChecksumVerification(true)
                .build());
  }

  public MessageType schema() {
    return reader.getFileMetaData().getSchema();
  }

  public List<BlockMetaData> rowGroups() {
    return reader.getRowGroups();
  }

  /** Reads these columns of a row group, and no others. */
  public List<ColumnReader> read(int rowGroup, List<ColumnDescriptor> columns) throws IOException {
    reader.setRequestedSchema(columns);
    PageReadStore pages = reader.readRowGroup(rowGroup);
    var store =
        new ColumnReadStoreImpl(
            pages,
            new DummyRecordConverter(schema()).getRootConverter(),
            schema(),
            reader.getFileMetaData().getCreatedBy());
    return columns.stream().map(store::getColumnReader).toList();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private record Input(Place file, long length) implements InputFile {
    @Override
    public long getLength() {
      return length;
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
      return HadoopStreams.wrap(file.open());
    }

    @Override
    public String toString() {
      return "it";
    }
  }
}
