package dev.kindred.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.xml.XmlEscapers;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** Writes users and their matches as a GraphML graph. Gephi knows the keys label and weight. */
public final class GraphMl {
  private static final String HEADER =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
        <key id="label" for="node" attr.name="label" attr.type="string"/>
        <key id="ring" for="node" attr.name="ring" attr.type="int"/>
        <key id="weight" for="edge" attr.name="weight" attr.type="double"/>
        <key id="shared_ips" for="edge" attr.name="shared_ips" attr.type="int"/>
        <key id="rarest_ip_users" for="edge" attr.name="rarest_ip_users" attr.type="int"/>
        <graph id="kindred-rings" edgedefault="undirected">
      """;

  private final Writer out;

  public GraphMl(OutputStream stream) throws IOException {
    out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
    out.write(HEADER);
  }

  /** Says whether a file that begins like this was written by this class. */
  public static boolean couldHaveWritten(String beginning) {
    return beginning.startsWith(HEADER);
  }

  public void addUser(String user, int ring) throws IOException {
    String data = data("label", text(user)) + data("ring", ring);
    out.write("    <node id=\"%s\">%s</node>\n".formatted(id(user), data));
  }

  public void addMatch(String user, String other, double weight, int shared, int rarest)
      throws IOException {
    String data =
        data("weight", weight) + data("shared_ips", shared) + data("rarest_ip_users", rarest);
    out.write(
        "    <edge source=\"%s\" target=\"%s\">%s</edge>\n".formatted(id(user), id(other), data));
  }

  public void finish() throws IOException {
    out.write("  </graph>\n</graphml>\n");
    out.flush();
  }

  private static String data(String key, Object value) {
    return "<data key=\"%s\">%s</data>".formatted(key, value);
  }

  /** Doubles backslashes, so that no id equals the escaped form of another. */
  private static String id(String user) {
    return text(user.replace("\\", "\\\\"));
  }

  /** XML cannot hold control characters, even as entities. */
  private static String text(String user) {
    return XmlEscapers.xmlAttributeEscaper().escape(Terminals.escape(user));
  }
}
