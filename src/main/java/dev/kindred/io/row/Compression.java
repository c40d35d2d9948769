package dev.kindred.io.row;

import com.github.luben.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** How a whole file is compressed. Every kind fails on a stream that is cut short. */
public enum Compression {
  NONE,
  GZIP,
  BZIP2,
  ZSTD,
  /** What Hive writes by default when it compresses text. */
  DEFLATE;

  /** Tells from a file's name and its first bytes, read as ISO 8859-1. */
  public static Compression of(String name, String magic) {
    if (magic.startsWith("\u001f\u008b") || (name.endsWith(".gz") && magic.length() < 2)) {
      return GZIP;
    }
    if (magic.startsWith("BZh") && (name.endsWith(".bz2") || magic.startsWith("1AY&SY", 4))) {
      return BZIP2;
    }
    if (magic.startsWith("(\u00b5/\u00fd") || magic.startsWith("P*M\u0018")) {
      return ZSTD;
    }
    return name.endsWith(".deflate") ? DEFLATE : NONE;
  }

  InputStream decompress(InputStream in) throws IOException {
    return switch (this) {
      case NONE -> in;
      case GZIP ->
          GzipCompressorInputStream.builder()
              .setInputStream(in)
              .setDecompressConcatenated(true)
              .get();
      case BZIP2 -> new BZip2CompressorInputStream(in, true);
      case ZSTD -> new ZstdInputStream(in);
      case DEFLATE -> new InflaterInputStream(in);
    };
  }
}
