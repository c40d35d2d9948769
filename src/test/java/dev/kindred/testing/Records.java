package dev.kindred.testing;

import dev.kindred.model.Login;
import dev.kindred.model.Match;
import dev.kindred.model.Ranking;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Short ways to write the records of a test. */
public final class Records {
  private Records() {}

  public static Login login(String user, String ip) {
    return new Login(user, ip, null);
  }

  public static Match match(String user, int sharedIps, int rarestIpUsers) {
    return new Match(user, sharedIps, rarestIpUsers, null);
  }

  public static Ranking ranking(String user, int candidates, Match... matches) {
    return new Ranking(user, candidates, List.of(matches));
  }

  /**
   * Returns rankings as text, by user, so that a difference reads well and lists' classes do not
   * count.
   */
  public static List<String> lines(Collection<Ranking> rankings) {
    return rankings.stream()
        .sorted(Comparator.comparing(Ranking::getUserId, Oracle.BY_BYTES))
        .map(Records::line)
        .toList();
  }

  private static String line(Ranking ranking) {
    var line = new StringBuilder(ranking.getUserId() + " has " + ranking.getCandidates());
    for (Match match : ranking.getMatches()) {
      line.append(", ").append(match.getUserId()).append(' ').append(match.getSharedIps());
      line.append(' ').append(match.getRarestIpUsers()).append(' ').append(match.getScore());
    }
    return line.toString();
  }
}
