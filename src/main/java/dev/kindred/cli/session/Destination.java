package dev.kindred.cli.session;

import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.StagedOutput;
import dev.kindred.io.text.TextFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;

/** The file or folder of {@code -o}, claimed for one command. It appears whole or not at all. */
public final class Destination {
  /** Writes a file's content. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private final Place target;
  private final StagedOutput staged;
  private final Console console;

  /** Fails if something that must not be replaced is in the way. */
  public Destination(Place target, OutputGuard guard, Session session) throws IOException {
    this.target = target;
    staged = session.hold(() -> StagedOutput.begin(target, guard));
    console = session.console();
  }

  public Place target() {
    return target;
  }

  /** Returns where to build the output. */
  public Place draft() {
    return staged.draft();
  }

  /** Builds the output as a file. */
  public void write(Content content) throws IOException {
    try (OutputStream out = draft().create()) {
      if (TextFormat.ofFile(target.name()).equals(Optional.of(TextFormat.CSV))) {
        out.write(ByteOrderMark.UTF_8.getBytes()); // Without it, Excel takes the system's charset.
      }
      content.writeTo(out);
    }
  }

  /** Moves the draft into place, and says so. */
  public void commit() throws IOException {
    staged.commit();
    console.say("Wrote %s.".formatted(target));
  }
}
