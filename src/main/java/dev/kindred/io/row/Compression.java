package dev.kindred.io.row;

import com.github.luben.zstd.ZstdInputStream;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorInputStream;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;

/** How a whole file is compressed. Every kind fails on a stream that is cut inside a block. */
public enum Compression {
  NONE,
  GZIP,
  BZIP2,
  ZSTD,
  /** What the lz4 command writes. */
  LZ4,
  /** Snappy's own framing. */
  SNAPPY,
  /** What Hive writes by default when it compresses text. */
  HADOOP_DEFLATE,
  HADOOP_SNAPPY,
  HADOOP_LZ4;

  static final int MAGIC_BYTES = 10;
  private static final int BUFFER_BYTES = 16 << 10;

  /** Tells from a file's name and its first bytes, read as ISO 8859-1. */
  static Compression of(String name, String magic) {
    if (magic.startsWith("\u001f\u008b") || (name.endsWith(".gz") && magic.length() < 2)) {
      return GZIP;
    }
    if (magic.startsWith("BZh") && (name.endsWith(".bz2") || magic.startsWith("1AY&SY", 4))) {
      return BZIP2;
    }
    if (magic.startsWith("(\u00b5/\u00fd") || magic.startsWith("P*M\u0018")) {
      return ZSTD;
    }
    if (magic.startsWith("\4\"M\u0018")) {
      return LZ4;
    }
    if (magic.startsWith("\u00ff\6\0\0sNaPpY")) {
      return SNAPPY;
    }
    // Hadoop's blocks have no magic. They begin with a length, whose highest byte is zero. That
    // tells them from a Parquet or ORC file that is named after the codec inside it.
    boolean blocks = magic.startsWith("\0");
    if (blocks && name.endsWith(".snappy")) {
      return HADOOP_SNAPPY;
    }
    if (blocks && name.endsWith(".lz4")) {
      return HADOOP_LZ4;
    }
    return name.endsWith(".deflate") ? HADOOP_DEFLATE : NONE;
  }

  InputStream decompress(InputStream stored) throws IOException {
    return this == NONE ? stored : Decoders.open(this, stored);
  }

  /** A class of its own, so that reading plain text loads no decoder. */
  private static final class Decoders {
    static InputStream open(Compression compression, InputStream stored) throws IOException {
      InputStream in =
          new UnsynchronizedBufferedInputStream.Builder()
              .setInputStream(stored)
              .setBufferSize(BUFFER_BYTES)
              .get();
      return switch (compression) {
        case NONE -> in;
        case GZIP ->
            GzipCompressorInputStream.builder()
                .setInputStream(in)
                .setDecompressConcatenated(true)
                .get();
        case BZIP2 -> new BZip2CompressorInputStream(in, true);
        case ZSTD -> new ZstdInputStream(in);
        case LZ4 -> new FramedLZ4CompressorInputStream(in, true);
        case SNAPPY -> new FramedSnappyCompressorInputStream(in);
        case HADOOP_DEFLATE -> new InflaterInputStream(in);
        case HADOOP_SNAPPY -> new SnappyHadoopStreams().createInputStream(in);
        case HADOOP_LZ4 -> new Lz4HadoopStreams().createInputStream(in);
      };
    }
  }
}
