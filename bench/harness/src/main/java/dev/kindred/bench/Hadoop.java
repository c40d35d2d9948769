package dev.kindred.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** How Hadoop's local runner is set up for the library and the job jar. */
enum Hadoop {
  AS_SHIPPED,
  /** With the settings that docs/performance.md advises. */
  AS_ADVISED;

  List<String> environment() {
    return this == AS_ADVISED ? List.of("HADOOP_CLIENT_SKIP_UNJAR=true") : List.of();
  }

  /** Either way, the scratch files stay in the job's folder. */
  void writeSiteFile(Path folder) throws IOException {
    var site = new Configuration(false);
    for (String key :
        List.of("hadoop.tmp.dir", "crunch.tmp.dir", "mapreduce.jobtracker.staging.root.dir")) {
      site.set(key, folder.resolve(key).toString());
    }
    if (this == AS_ADVISED) {
      int cores = Runtime.getRuntime().availableProcessors();
      site.setInt("mapreduce.local.map.tasks.maximum", cores);
      site.setInt("mapreduce.local.reduce.tasks.maximum", cores);
      site.setInt("crunch.max.poll.interval", 50);
    }
    try (OutputStream out = Files.newOutputStream(folder.resolve("core-site.xml"))) {
      site.writeXml(out);
    }
  }
}
