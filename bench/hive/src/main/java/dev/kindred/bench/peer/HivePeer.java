package dev.kindred.bench.peer;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.llap.LlapDaemonInfo;
import org.apache.hadoop.hive.llap.io.api.LlapProxy;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.processors.SetProcessor;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Runs each argument as a statement on Hive with a local Tez, and prints any rows with tabs. All of
 * its files go in the working folder.
 */
public final class HivePeer {
  private static final String SET = "SET ";
  private static final Path HERE = Path.of("").toAbsolutePath();
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private HivePeer() {}

  public static void main(String[] statements) throws Exception {
    // Tez's threads would keep the JVM alive after a failure.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              System.err.println(failure);
              Runtime.getRuntime().halt(1);
            });
    PrintStream rows = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream())); // Tez reports tasks there.
    HiveConf conf = configuration();
    SessionState.start(conf);
    // The metastore is a copy, and still names the folder that it was made in.
    execute("ALTER DATABASE default SET LOCATION 'file:" + HERE.resolve("tables") + "'", conf);
    for (String sql : statements) {
      execute(sql, conf).forEach(rows::println);
    }
    // A server would stay up, so the seconds that Tez takes to stop are not the query's.
    Runtime.getRuntime().halt(0);
  }

  private static HiveConf configuration() {
    System.setProperty("hive.metastore.warehouse.dir", HERE.resolve("tables").toString());
    var conf = new HiveConf();
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.matches("(hive|tez|datanucleus|javax\\.jdo)\\..*")) {
        conf.set(name, System.getProperty(name));
      }
    }
    for (String name :
        List.of("hive.exec.scratchdir", "hive.user.install.directory", "hadoop.tmp.dir")) {
      conf.set(name, HERE.resolve(name).toString());
    }
    conf.setInt("tez.am.inline.task.execution.max-tasks", CORES);
    conf.setInt("tez.grouping.split-count", CORES);
    conf.setInt("hive.exec.reducers.max", CORES);
    allowParallelTasks(conf);
    return conf;
  }

  /** Only as an LLAP daemon does Hive give each task in a JVM its own operators. */
  private static void allowParallelTasks(HiveConf conf) {
    LlapProxy.setDaemon(true);
    LlapDaemonInfo.initialize(
        "bench", CORES, Runtime.getRuntime().maxMemory(), 0, false, false, "");
    conf.setBoolean("hive.llap.io.enabled", false);
    conf.setBoolean("hive.llap.object.cache.enabled", false);
  }

  private static List<String> execute(String sql, HiveConf conf) throws Exception {
    List<String> rows = new ArrayList<>();
    if (sql.startsWith(SET)) {
      new SetProcessor().run(sql.substring(SET.length()));
      return rows;
    }
    try (IDriver driver = DriverFactory.newDriver(conf)) {
      driver.run(sql);
      List<String> batch = new ArrayList<>();
      while (driver.getResults(batch)) {
        rows.addAll(batch);
        batch.clear();
      }
    }
    return rows;
  }
}
