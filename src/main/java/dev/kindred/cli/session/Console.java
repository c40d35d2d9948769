package dev.kindred.cli.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.io.text.Terminals;
import dev.kindred.run.Progress;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.apache.commons.io.output.ProxyOutputStream;

/** The standard streams. Results go to {@code out}, and everything else to {@code err}. */
public final class Console {
  private final InputStream in;
  private final OutputStream out;
  private final PrintStream err;
  private final boolean outIsTerminal;
  private final boolean errIsTerminal;
  private volatile boolean quiet;

  public Console(
      InputStream in,
      OutputStream out,
      PrintStream err,
      boolean outIsTerminal,
      boolean errIsTerminal) {
    this.in = in;
    this.out = out;
    this.err = err;
    this.outIsTerminal = outIsTerminal;
    this.errIsTerminal = errIsTerminal;
  }

  /** Java can tell only whether both input and output are terminals, so the launcher says more. */
  @SuppressWarnings("SystemConsoleNull") // On a later JDK this at worst escapes text in a pipe.
  public static Console ofProcess() {
    String terminals = System.getProperty("kindred.terminals", System.console() == null ? "" : "1");
    return new Console(
        System.in,
        new ProxyOutputStream(new FileOutputStream(FileDescriptor.out)) {
          @Override
          protected void handleIOException(IOException e) throws IOException {
            throw String.valueOf(e.getMessage()).contains("Broken pipe")
                ? new ClosedPipeException(e)
                : e;
          }
        },
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        terminals.contains("1"),
        terminals.contains("2"));
  }

  InputStream in() {
    return in;
  }

  public OutputStream out() {
    return out;
  }

  public PrintStream err() {
    return err;
  }

  public boolean outIsTerminal() {
    return outIsTerminal;
  }

  /** A quiet console shows results and errors, but no summary and no progress. */
  public void setQuiet(boolean quiet) {
    this.quiet = quiet;
  }

  /** Prints a result's lines. Users' text in them must have been escaped. */
  public void print(String lines) throws IOException {
    out.write(lines.getBytes(UTF_8));
  }

  /** Prints a line of JSON. */
  public void printJson(String line) throws IOException {
    print((outIsTerminal ? Terminals.escape(line) : line) + "\n");
  }

  /** Tells the user something, unless the console is quiet. */
  public void say(String line) {
    if (!quiet) {
      sayError(line);
    }
  }

  public void sayError(String line) {
    err.println(Terminals.escape(line));
  }

  public Progress progress() {
    return new Progress(quiet ? null : err, errIsTerminal);
  }
}
