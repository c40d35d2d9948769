package dev.kindred.cli.command;

import static dev.kindred.cli.text.Wording.count;
import static dev.kindred.cli.text.Wording.number;

import dev.kindred.cli.session.Computation;
import dev.kindred.cli.session.Session;
import dev.kindred.cli.text.Wording;
import dev.kindred.io.estimate.Estimate;
import dev.kindred.io.log.Logs;
import dev.kindred.io.text.Terminals;
import dev.kindred.model.Strategy;
import dev.kindred.run.Runner;
import dev.kindred.run.jobs.PlannedStage;
import dev.kindred.shuffle.task.Sizing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.crunch.impl.mr.MRPipeline;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "Print the stages that 'run' would take, and an estimate from a sample.",
      "",
      "It takes run's options, and writes no result.",
      ""
    })
public final class PlanCommand implements Subcommand {
  @Option(names = "--dot", description = "Print the stages for Graphviz, and no estimate.")
  boolean dot;

  @Mixin MatchArguments match;
  @Mixin InputArguments input;

  @Override
  public void run(Session session) throws IOException {
    Logs logs = input.open(session, match.timeUse());
    Computation computation = match.computation(logs, input, session);
    Runner runner = session.runner();
    MRPipeline pipeline = runner.mapReduce(logs.plainBytes());
    Runner.addTarget(
        computation.addTo(pipeline), runner.scratch().child("result"), match.partFormat());
    List<PlannedStage> stages = PlannedStage.of(pipeline);
    if (dot) {
      session.console().print(graph(stages));
      return;
    }
    Sizing sizing = Sizing.of(pipeline, logs.plainBytes());
    List<String> lines = new ArrayList<>();
    String chosen =
        computation.join() == Strategy.AUTO ? "Auto takes it because " : "--join asks for it: ";
    lines.add(
        "Strategy: %s. %s%s."
            .formatted(computation.join().resolve(), chosen, computation.join().reason()));
    lines.add(
        "Sizes: %s, %s."
            .formatted(
                count(sizing.partitions(), "partition"), count(sizing.shards(), "user shard")));
    if (computation.staysInMemory(runner)) {
      lines.add("On this machine these stages run on Crunch's MemPipeline, with every core.");
    }
    for (PlannedStage stage : stages) {
      lines.add("");
      lines.add("Stage %d, %s".formatted(stage.number(), dependencies(stage)));
      steps(stage).forEach(step -> lines.add("  " + step));
    }
    lines.add("");
    lines.addAll(estimate(logs.estimate(computation.options(), session.conf())));
    session
        .console()
        .print(lines.stream().map(Terminals::escape).collect(Collectors.joining("\n", "", "\n")));
  }

  private static String dependencies(PlannedStage stage) {
    return stage.dependsOn().isEmpty()
        ? "a root stage"
        : stage.dependsOn().stream()
            .map(String::valueOf)
            .collect(Collectors.joining(" and ", "depends on stage ", ""));
  }

  private static List<String> steps(PlannedStage stage) {
    List<String> steps =
        new ArrayList<>(List.of("map:     " + String.join("; ", stage.mapSteps())));
    if (stage.reducers() > 0) {
      steps.add(
          "key:     %s (%s%s)"
              .formatted(
                  stage.key(),
                  count(stage.reducers(), "reducer"),
                  stage.combines() ? ", with a combiner" : ""));
      steps.add("reduce:  " + String.join("; ", stage.reduceSteps()));
    }
    return steps;
  }

  private static List<String> estimate(Estimate estimate) {
    String hottest =
        estimate.hottestIps().stream()
            .map(ip -> "%s (%s)".formatted(ip.getKey(), count(ip.getValue(), "user")))
            .collect(Collectors.joining(", "));
    String sample =
        estimate.sampled() >= 1
            ? "all"
            : String.format(Locale.ROOT, "a sample of %.2g%%", 100 * estimate.sampled());
    return List.of(
        "Estimate, from %s of the input. It leaves --frequent-ips, --min-shared, --max-gap and --only-users aside."
            .formatted(sample),
        "  users:    about " + number(estimate.users()),
        "  hottest:  " + (hottest.isEmpty() ? "no shared IP" : hottest),
        "  links:    about " + number(estimate.links()),
        "  output:   about %s, %s before compression"
            .formatted(count(estimate.matches(), "match"), Wording.bytes(estimate.outputBytes())));
  }

  /** The labels hold only steps' names, and none of the user's text. */
  private static String graph(List<PlannedStage> stages) {
    var graph = new StringBuilder("digraph plan {\n  node [shape=box, fontname=monospace];\n");
    for (PlannedStage stage : stages) {
      String label = String.join("\\l", steps(stage)).replace("; ", "\\l         ");
      graph.append(
          "  stage%d [label=\"Stage %d\\l%s\\l\"];\n"
              .formatted(stage.number(), stage.number(), label));
      stage
          .dependsOn()
          .forEach(
              earlier ->
                  graph.append("  stage%d -> stage%d;\n".formatted(earlier, stage.number())));
    }
    return graph.append("}\n").toString();
  }
}
