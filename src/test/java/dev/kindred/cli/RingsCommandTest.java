package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

final class RingsCommandTest extends CommandTest {
  @ParameterizedTest
  @ValueSource(strings = {"", ON_JOBS})
  void aCarrierIsNoRingByDefault(String runner) throws IOException {
    write(
        "carrier.csv",
        "user,ips\nx,192.0.2.1 192.0.2.2\ny,192.0.2.1 192.0.2.2\n"
            + IntStream.range(0, 21)
                .mapToObj("u%d,$A $B\n"::formatted)
                .collect(Collectors.joining()));
    kindred("run ~/carrier.csv -o ~/out").succeeded();

    Outcome rings = kindred("rings ~/out --json" + runner);

    assertThat(json(rings.succeeded()).get("users")).isEqualTo(json("[\"x\",\"y\"]"));
    assertThat(rings.err()).contains("--max-ip-users 20 left out 420 matches");
    assertThat(kindred("rings ~/out --max-ip-users all").succeeded()).contains("and 13 more");
    kindred("rings ~/out --min-score 0.5").wasMisused("affinities");
  }

  @Test
  void ringsKnowsWhichMatchesWereStored() throws IOException {
    write("family.tsv", FAMILY);
    kindred("run ~/family.tsv -o ~/strong --min-shared 3").succeeded();
    kindred("run ~/family.tsv -o ~/watched --only-users " + write("ids", "ann")).succeeded();

    assertThat(kindred("rings ~/strong").err())
        .contains("No stored match")
        .doesNotContain("--min-shared");
    assertThat(kindred("rings ~/watched").err()).contains("only the matches of --only-users");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ON_JOBS})
  void ringsWarnsWhenOneSwallowsMostUsers(String runner) throws IOException {
    write(
        "exits.csv",
        "user,ips\nx,192.0.2.1 192.0.2.2\ny,192.0.2.1 192.0.2.2\n"
            + IntStream.range(0, 12)
                .mapToObj("u%d,$A $B\n"::formatted)
                .collect(Collectors.joining()));
    kindred("run ~/exits.csv -o ~/out").succeeded();

    Outcome all = kindred("rings ~/out" + runner);

    assertThat(all.succeeded())
        .containsSubsequence("12     1.00  u0 and u1, 2 IPs", "and 4 more", "2     1.00  x and y");
    assertThat(all.err()).contains("--min-shared 3", "--max-ip-users");
    assertThat(
            json(kindred("rings ~/out --json --max-ip-users 5" + runner).succeeded()).get("users"))
        .isEqualTo(json("[\"x\",\"y\"]"));
    assertThat(kindred("rings ~/out --min-shared 3" + runner).err()).contains("No stored match");
  }

  @Test
  void aFileHasOneMemberARow() throws IOException {
    write("in.csv", "user,ips\n=a,$A $B\nb,$A $B\n");
    kindred("run ~/in.csv -o ~/out").succeeded();

    for (String ending : List.of("tsv", "csv", "jsonl", "graphml")) {
      kindred("rings ~/out -o ~/r." + ending).succeeded();
      kindred("rings ~/out -o ~/r." + ending).failed("--overwrite");
      kindred("rings ~/out --overwrite -o ~/r." + ending).succeeded();
    }

    assertThat(read("r.tsv")).isEqualTo("ring\tuser_id\n1\t=a\n1\tb\n");
    assertThat(read("r.csv")).isEqualTo("\ufeffring,user_id\n1,'=a\n1,b\n");
    assertThat(read("r.jsonl")).startsWith("{\"ring\":1,\"user_id\":\"=a\"}\n");
    kindred("rings ~/out -o ~/r.xlsx").wasMisused(".graphml");
    kindred("rings ~/out --overwrite -o ~/in.csv").failed("not written by Kindred");
  }

  /** With {@code --top 1}, only cy lists the match of cy and the first user. */
  @Test
  void graphMlHasEachMatchOnceAndAnyId() throws Exception {
    write("in.csv", "user,ips\n\"<a\033&\"\">\",$A $B\nb,$A $B\ncy,$A $B\n");
    kindred("run ~/in.csv -o ~/out --top 1").succeeded();

    kindred("rings ~/out -o ~/r.graphml").succeeded();

    Document graph =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("r.graphml").toFile());
    String odd = "<a\\u001b&\">";
    assertThat(attributes(graph, "node", "id")).containsExactly(odd, "b", "cy");
    assertThat(attributes(graph, "edge", "source")).containsExactly(odd, odd);
    assertThat(attributes(graph, "edge", "target")).containsExactly("b", "cy");
  }

  private static List<String> attributes(Document graph, String tag, String name) {
    NodeList elements = graph.getElementsByTagName(tag);
    return IntStream.range(0, elements.getLength())
        .mapToObj(i -> ((Element) elements.item(i)).getAttribute(name))
        .toList();
  }
}
