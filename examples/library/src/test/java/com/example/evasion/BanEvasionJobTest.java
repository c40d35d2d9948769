package com.example.evasion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.model.Strategy;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.crunch.impl.mr.run.RuntimeParameters;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the job on Hadoop's local runner, which serializes records, as MemPipeline does not. */
class BanEvasionJobTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "SHARDED"})
  void listsThoseWhoShareTwoIpsWithABannedUser(Strategy strategy) throws Exception {
    Path ipLists =
        Files.writeString(
            folder.resolve("ip-lists.tsv"),
            """
            ann\t192.0.2.1,192.0.2.2,203.0.113.7
            bo\t192.0.2.1,192.0.2.2
            cy\t203.0.113.7
            """);
    Path bans = Files.writeString(folder.resolve("bans.tsv"), "ann\tspam\n");
    Path out = folder.resolve("out");
    var conf = new Configuration();
    conf.set(BanEvasionJob.STRATEGY, strategy.name());
    conf.set(RuntimeParameters.TMP_DIR, folder.toString());
    conf.set("hadoop.tmp.dir", folder.toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", folder.toString());
    conf.setInt("crunch.max.poll.interval", 10);
    String[] args = {ipLists.toString(), bans.toString(), out.toString()};

    assertThat(ToolRunner.run(conf, new BanEvasionJob(), args)).isZero();
    assertThat(Files.readAllLines(out.resolve("part-r-00000"))).containsExactly("bo\tann\tspam\t2");
  }
}
