package dev.kindred.io.outcome;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kindred.io.column.ColumnNames;
import dev.kindred.io.column.KeyColumns.Sampler;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A vendor's sign-in export, as one file has it. The vendors are a table in {@code vendors.txt},
 * which also says what its settings mean.
 *
 * @param prefix what the file nests the vendor's fields in, such as {@code detail.data.}
 */
public record Vendor(String name, Map<String, String> settings, String prefix, ColumnNames names) {
  private record Entry(String name, Map<String, String> settings) {}

  private static final List<Entry> TABLE = readTable();

  /** Returns the first vendor whose columns these are, or look like. */
  public static Optional<Vendor> of(ColumnNames names) {
    for (Entry entry : TABLE) {
      List<String> required = split(entry.settings.getOrDefault("has", ""), ',');
      for (String prefix : names.prefixesOf(split(required.get(0), '|'))) {
        var vendor = new Vendor(entry.name, entry.settings, prefix, names);
        if (required.stream().noneMatch(columns -> vendor.find(columns, false).isEmpty())) {
          return Optional.of(vendor);
        }
      }
    }
    return Optional.empty();
  }

  /** Says whether the names alone show that the file is this vendor's. */
  public boolean isProven() {
    String proof = settings.get("proof");
    return proof == null
        || split(proof, '|').stream()
            .anyMatch(column -> names.all().stream().anyMatch((prefix + column)::equalsIgnoreCase));
  }

  /** Returns false if most of the first rows have a value that this vendor never writes. */
  public boolean fitsValues(Sampler sampler) {
    List<String> setting = split(settings.getOrDefault("values", ""), ';');
    List<String> column = setting.isEmpty() ? setting : find(setting.get(0), false);
    if (column.isEmpty()) {
      return true;
    }
    List<String> values =
        sampler.rows(column).stream().map(row -> row.get(0)).filter(v -> !v.isEmpty()).toList();
    return 2 * values.stream().filter(Pattern.compile(setting.get(1)).asMatchPredicate()).count()
        >= values.size();
  }

  /** Says whether names that differ only in case are one user's. */
  public boolean ignoresCase() {
    return "ignored".equals(settings.get("case"));
  }

  /** Returns the regex for what stands in place of a user, or an empty text. */
  public String nobody() {
    return settings.getOrDefault("nobody", "");
  }

  /**
   * Returns the file's columns for a setting such as {@code ip}.
   *
   * @param sampled true if a later record may have a column that the first ones lack
   */
  public List<String> columns(String setting, boolean sampled) {
    return find(settings.getOrDefault(setting, ""), sampled);
  }

  /** Returns the rules by which the vendor's rows are logins that succeeded. */
  List<OutcomeColumn> outcomes(boolean sampled) {
    List<OutcomeColumn> outcomes = new ArrayList<>();
    settings.forEach(
        (setting, regexes) -> {
          List<String> words = List.of(setting.split(" ", 2));
          List<String> columns = words.size() < 2 ? List.of() : find(words.get(1), sampled);
          if (!columns.isEmpty()) {
            List<String> regex = split(regexes + " ", ';');
            OutcomeRule rule =
                words.get(0).equals("logins")
                    ? new VendorRule(regex.get(0), regex.get(1), Outcome.NOT_A_LOGIN)
                    : new VendorRule(regexes, "", Outcome.FAILURE);
            outcomes.add(new OutcomeColumn(columns, rule, !find(words.get(1), false).isEmpty()));
          }
        });
    return outcomes;
  }

  private List<String> find(String alternatives, boolean sampled) {
    List<String> found = new ArrayList<>();
    for (String column : split(alternatives, '|')) {
      Optional<String> seen = findAt(prefix, column);
      if (seen.isPresent() || sampled) {
        found.add(seen.orElse(prefix + column));
      }
    }
    return found.stream().distinct().toList();
  }

  /** Looks for a column in an object, and then in the objects around it. */
  private Optional<String> findAt(String object, String column) {
    Optional<String> found = names.find(object + column);
    return found.isPresent() || object.isEmpty()
        ? found
        : findAt(object.substring(0, object.lastIndexOf('.', object.length() - 2) + 1), column);
  }

  private static List<String> split(String text, char separator) {
    List<String> parts = new ArrayList<>();
    for (String part : text.isEmpty() ? new String[0] : text.split("\\" + separator, -1)) {
      parts.add(part.strip());
    }
    return parts;
  }

  private static List<Entry> readTable() {
    List<Entry> table = new ArrayList<>();
    try (InputStream in = requireNonNull(Vendor.class.getResourceAsStream("vendors.txt"))) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith("[")) {
          table.add(new Entry(line.substring(1, line.length() - 1), new LinkedHashMap<>()));
        } else if (!line.isBlank() && !line.startsWith("#")) {
          String[] setting = line.split("=", 2);
          table.get(table.size() - 1).settings.put(setting[0].strip(), setting[1].strip());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return table;
  }
}
