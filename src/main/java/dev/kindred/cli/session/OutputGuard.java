package dev.kindred.cli.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.StagedOutput;
import dev.kindred.io.table.Summary;
import dev.kindred.model.KindredException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lets an output replace only what Kindred wrote, and only with {@code --overwrite}.
 *
 * @param isOurFile judges a file by its beginning; null if the output is a folder
 */
public record OutputGuard(boolean overwrite, @Nullable Predicate<String> isOurFile)
    implements StagedOutput.Guard {
  private static final int BEGINNING_BYTES = 32 << 10;

  /** Fails if the output is one of the inputs, or holds one. */
  public static void spareInputs(Place output, List<Place> inputs) throws IOException {
    Place real = output.real();
    for (Place input : inputs) {
      if (real.holds(input.real()) || input.real().holds(real)) {
        throw new KindredException(
            "Writing %s would change the input %s. Choose another -o.".formatted(output, input));
      }
    }
  }

  @Override
  public void checkReplaceable(Place existing) throws IOException {
    if (existing.isFolder() != (isOurFile == null)) {
      throw refusal(
          existing, existing.isFolder() ? "is a folder" : "is a file, and this output is a folder");
    }
    if (isOurFile == null) {
      if (existing.list().isEmpty()) {
        return;
      }
      List<String> foreign = Summary.foreignFiles(existing);
      if (!foreign.isEmpty()) {
        throw refusal(existing, "holds %s, which is no part of a result".formatted(foreign.get(0)));
      }
    } else if (existing.status().getLen() > 0 && !isOurFile.test(beginning(existing))) {
      throw refusal(existing, "was not written by Kindred");
    }
    if (!overwrite) {
      throw new KindredException(
          "%s exists. Give --overwrite to replace it, or choose another -o.".formatted(existing));
    }
  }

  private static String beginning(Place file) throws IOException {
    try (InputStream in = file.open()) {
      return new String(in.readNBytes(BEGINNING_BYTES), UTF_8);
    }
  }

  private static KindredException refusal(Place existing, String why) {
    return new KindredException(
        "%s %s, so it is not replaced. Move it away, or choose another -o."
            .formatted(existing, why));
  }
}
