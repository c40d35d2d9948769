package dev.kindred.bench;

import java.util.List;

/**
 * Draws comparisons as pairs of bars on one linear scale. The background is transparent, and every
 * colour is a mid-tone, since an embedded image cannot tell whether its page is light or dark.
 */
final class Chart {
  private static final String KINDRED_COLOUR = "#2f81f7";
  private static final String PEER_COLOUR = "#9aa0a6";
  private static final String TEXT_COLOUR = "#777d85";

  private static final int WIDTH = 720;
  private static final int MARGIN = 8;
  private static final int BARS_LEFT = 130;
  private static final int LONGEST_BAR = 430;
  private static final int BAR_HEIGHT = 16;
  private static final int BAR_PITCH = 19;
  private static final int BASELINE = 13;
  private static final int LEGEND_HEIGHT = 40;
  private static final int ROW_HEIGHT = 52;

  private final StringBuilder marks = new StringBuilder();
  private final double longestSeconds;

  private Chart(double longestSeconds) {
    this.longestSeconds = longestSeconds;
  }

  static String draw(String peer, List<Comparison> rows) {
    var chart =
        new Chart(
            rows.stream()
                .mapToDouble(row -> Math.max(row.kindred().seconds(), row.peer().seconds()))
                .max()
                .orElseThrow());
    chart.legend(peer);
    int top = LEGEND_HEIGHT;
    for (Comparison row : rows) {
      chart.row(top, row);
      top += ROW_HEIGHT;
    }
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" \
        role="img" font-family="system-ui, sans-serif" font-size="13" fill="%3$s">
        <title>Wall seconds of Kindred and %4$s on each workload</title>
        %5$s</svg>
        """
        .formatted(WIDTH, top, TEXT_COLOUR, peer, chart.marks);
  }

  private void legend(String peer) {
    text(MARGIN, MARGIN, "", "Wall time");
    key(BARS_LEFT, KINDRED_COLOUR, "Kindred");
    key(BARS_LEFT + 100, PEER_COLOUR, peer);
    text(WIDTH - MARGIN, MARGIN, " text-anchor=\"end\"", "Kindred's speed-up");
  }

  private void key(int left, String colour, String name) {
    box(left, MARGIN, BAR_HEIGHT, colour);
    text(left + BAR_HEIGHT + MARGIN, MARGIN, "", name);
  }

  private void row(int top, Comparison row) {
    text(MARGIN, top, " font-weight=\"bold\"", row.workload().shape().toString());
    text(
        MARGIN,
        top + BAR_PITCH,
        " font-size=\"12\"",
        Table.count(row.workload().users()) + " users");
    bar(top, row.kindred(), KINDRED_COLOUR);
    bar(top + BAR_PITCH, row.peer(), PEER_COLOUR);
    String style = " text-anchor=\"end\" font-size=\"17\" font-weight=\"bold\" fill=\"%s\"";
    text(
        WIDTH - MARGIN,
        top + BAR_PITCH / 2,
        style.formatted(KINDRED_COLOUR),
        Table.figure(row.speedUp()) + "&#215;");
  }

  private void bar(int top, Measurement time, String colour) {
    int length = (int) Math.ceil(LONGEST_BAR * time.seconds() / longestSeconds);
    box(BARS_LEFT, top, length, colour);
    text(BARS_LEFT + length + MARGIN, top, "", time.secondsText() + " s");
  }

  private void box(int left, int top, int width, String colour) {
    marks.append(
        "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"2\" fill=\"%s\"/>\n"
            .formatted(left, top, width, BAR_HEIGHT, colour));
  }

  private void text(int x, int top, String attributes, String words) {
    marks.append(
        "<text x=\"%d\" y=\"%d\"%s>%s</text>\n".formatted(x, top + BASELINE, attributes, words));
  }
}
