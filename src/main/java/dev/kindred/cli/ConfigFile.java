package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.cli.session.UsageException;
import dev.kindred.model.KindredException;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * The properties file of {@code --config}, whose keys are the names of options. Its lines become
 * arguments, so that they are checked and obeyed exactly as if they had been typed.
 */
record ConfigFile(String path, List<Map.Entry<String, String>> settings) {

  static ConfigFile read(String path) throws IOException {
    List<Map.Entry<String, String>> settings = new ArrayList<>();
    // Properties would keep only the last line of an option that repeats.
    var everyLine =
        new Properties() {
          @Override
          public synchronized @Nullable Object put(Object key, Object value) {
            String text = value.toString(); // A blank one may be a delimiter.
            settings.add(Map.entry(key.toString(), text.isBlank() ? text : text.stripTrailing()));
            return null;
          }
        };
    try (InputStream in =
        BOMInputStream.builder().setInputStream(new FileInputStream(path)).get()) {
      everyLine.load(new InputStreamReader(in, UTF_8.newDecoder()));
    } catch (FileNotFoundException e) {
      throw new KindredException(
          "Cannot open %s, the file of --config. Check the path.".formatted(path), e);
    } catch (CharacterCodingException | IllegalArgumentException e) {
      throw new KindredException(
          "%s is not a properties file. Save it as UTF-8, and write \\ as \\\\.".formatted(path),
          e);
    }
    return new ConfigFile(path, settings);
  }

  /**
   * Returns a parsed command line's arguments, with the settings that it does not give itself.
   * Settings for other commands are skipped, so that one file can serve a whole job.
   */
  List<String> addTo(ParseResult typed) {
    ParseResult command = typed.subcommand();
    List<String> added = new ArrayList<>();
    for (Map.Entry<String, String> setting : settings) {
      String name = setting.getKey();
      OptionSpec option = command.commandSpec().findOption(name);
      if (option == null) {
        checkKnown(name);
      } else if (!command.hasMatchedOption(name) && !typed.hasMatchedOption(name)) {
        added.add(option.longestName() + "=" + setting.getValue());
      }
    }
    List<String> args = new ArrayList<>(typed.originalArgs());
    args.addAll(args.contains("--") ? args.indexOf("--") : args.size(), added);
    return args;
  }

  private void checkKnown(String name) {
    if (Kindred.allCommands().getSubcommands().values().stream()
        .allMatch(command -> command.getCommandSpec().findOption(name) == null)) {
      throw new UsageException(
          "%s sets '%s', which is not an option of any command. Check it against --help."
              .formatted(path, name));
    }
  }
}
