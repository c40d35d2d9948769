package dev.kindred.run.jobs;

import dev.kindred.shuffle.Blocks;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.mapred.AvroJob;
import org.apache.avro.mapred.Pair;
import org.apache.crunch.impl.mr.MRJob;
import org.apache.crunch.impl.mr.MRPipeline;
import org.apache.crunch.impl.mr.plan.PlanningParameters;
import org.apache.crunch.impl.mr.run.NodeContext;
import org.apache.crunch.impl.mr.run.RTNode;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * A MapReduce job as Crunch's planner made it.
 *
 * @param key what its shuffle is by, or empty if it has none
 */
public record PlannedStage(
    int number,
    List<Integer> dependsOn,
    List<String> mapSteps,
    String key,
    boolean combines,
    int reducers,
    List<String> reduceSteps) {

  /** Plans a pipeline without running it. Each stage comes after those that it depends on. */
  public static List<PlannedStage> of(MRPipeline pipeline) throws IOException {
    Set<MRJob> inOrder = new LinkedHashSet<>();
    pipeline.plan().getJobs().stream()
        .sorted(Comparator.comparingInt(MRJob::getJobID))
        .forEach(job -> addInOrder(job, inOrder));
    List<MRJob> jobs = List.copyOf(inOrder);
    List<PlannedStage> stages = new ArrayList<>();
    for (MRJob job : jobs) {
      Configuration conf = job.getJob().getConfiguration();
      int reducers = job.getJob().getNumReduceTasks();
      stages.add(
          new PlannedStage(
              stages.size() + 1,
              job.getDependentJobs().stream()
                  .map(earlier -> jobs.indexOf(earlier) + 1)
                  .sorted()
                  .toList(),
              steps(conf, NodeContext.MAP),
              reducers == 0 ? "" : key(conf),
              conf.get(MRJobConfig.COMBINE_CLASS_ATTR) != null,
              reducers,
              reducers == 0 ? List.of() : steps(conf, NodeContext.REDUCE)));
    }
    return stages;
  }

  private static void addInOrder(MRJob job, Set<MRJob> inOrder) {
    job.getDependentJobs().forEach(earlier -> addInOrder(earlier, inOrder));
    inOrder.add(job);
  }

  /** Reads the tree of DoFns that Crunch has stored for the job's tasks. */
  private static List<String> steps(Configuration conf, NodeContext phase) throws IOException {
    var file = new Path(conf.get(PlanningParameters.CRUNCH_WORKING_DIRECTORY), phase.toString());
    Set<String> names = new LinkedHashSet<>();
    try (var in = new ObjectInputStream(file.getFileSystem(conf).open(file))) {
      ((List<?>) in.readObject()).forEach(node -> addNames((RTNode) node, names));
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
    return List.copyOf(names);
  }

  private static void addNames(RTNode node, Set<String> names) {
    String name = node.getNodeName();
    if (name.startsWith("Avro(")) {
      names.add(node.getChildren().isEmpty() ? "write scratch files" : "read scratch files");
    } else if (!name.isEmpty() && !name.matches("GBK|S\\d+|PTables\\.values")) {
      names.add(name.replace("GBK", ""));
    }
    node.getChildren().forEach(child -> addNames(child, names));
  }

  /** Names the fields of a key's record, which a join has wrapped in pairs with its own tags. */
  private static String describe(Schema key) {
    Schema first = key.getFields().get(0).schema();
    return first.isUnion()
        ? describe(first.getTypes().get(0))
        : key.getFields().stream().map(Schema.Field::name).collect(Collectors.joining(", "));
  }

  private static String key(Configuration conf) {
    String named = conf.get(Blocks.SHUFFLE_KEY);
    return named != null ? named : describe(Pair.getKeySchema(AvroJob.getMapOutputSchema(conf)));
  }
}
