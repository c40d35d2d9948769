package dev.kindred.testing;

import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Seeded, skewed logins, and seeded options to rank them with. */
public final class RandomLogs {
  private static final long START = 1_767_225_600_000L;

  /** Ids that share long prefixes, pass 64 bytes, and sort differently in UTF-8 and in UTF-16. */
  private static final List<String> ID_PREFIXES =
      List.of("", "u", "customer-account-", "é", "\uff5e", "😀", "x".repeat(70));

  private final Random random;

  public RandomLogs(long seed) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
  }

  @SafeVarargs
  public final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /**
   * Returns logins on IPs of every size, with up to three gateways that most users are behind, and
   * perhaps a carrier's pool of which each user has a few.
   */
  public List<Login> logins(int users) {
    List<Login> logins = new ArrayList<>();
    int gateways = random.nextInt(4);
    int pools = oneOf(0, 0, 8);
    double inPool = oneOf(0.42, 0.8);
    for (int number = 0; number < users; number++) {
      String user = ID_PREFIXES.get(random.nextInt(ID_PREFIXES.size())) + number;
      List<String> ips = new ArrayList<>();
      for (int gateway = 0; gateway < gateways; gateway++) {
        if (random.nextDouble() < 0.95 / (1 + gateway * gateway * gateway * 0.6)) {
          ips.add("203.0.113." + gateway);
        }
      }
      for (int pool = 0; pool < pools; pool++) {
        if (random.nextDouble() < inPool) {
          ips.add("100.64.0." + pool);
        }
      }
      for (int more = 1 + random.nextInt(5); more > 0; more--) {
        ips.add(ip(2 + (int) Math.pow(2.0 * users, 0.25 + 0.75 * random.nextDouble())));
      }
      for (String ip : ips) {
        long day = START + Duration.ofDays(random.nextInt(40)).toMillis();
        for (int repeats = 1 + random.nextInt(3); repeats > 0; repeats--) {
          logins.add(
              new Login(user, ip, day + Duration.ofHours(12L * random.nextInt(4)).toMillis()));
        }
      }
    }
    Collections.shuffle(logins, random);
    return logins;
  }

  /**
   * Returns logins of IPs and of up to two other kinds of key. The kinds have keys with the same
   * text, which must not match.
   */
  public Map<String, List<Login>> loginsByKind(int users) {
    List<Login> ips = logins(users);
    Map<String, List<Login>> byKind = new TreeMap<>(Map.of("ip", ips));
    for (String kind : List.of("device", "card").subList(0, random.nextInt(3))) {
      List<Login> its = new ArrayList<>();
      for (Login login : ips) {
        String key =
            random.nextInt(4) == 0
                ? login.getIp()
                : "k" + login.getUserId().hashCode() % (users / 2);
        if (random.nextInt(kind.length()) < 3) {
          its.add(new Login(login.getUserId(), key, login.getTime()));
        }
      }
      byKind.put(kind, its);
    }
    return byKind;
  }

  /** Like {@link #options}, and one time in three they are for affinity. */
  public MatchOptions optionsOrAffinity(Map<String, List<Login>> byKind) {
    MatchOptions options = options(byKind.get("ip"));
    if (random.nextInt(3) == 0) {
      options = options.withRank(Rank.AFFINITY).withMinScore(oneOf(0.0, 0.02, 0.1, 0.25, 0.6));
      for (String kind : byKind.keySet()) {
        options = random.nextBoolean() ? options : options.withWeight(kind, oneOf(0.0, 0.5, 3.0));
      }
    }
    return options;
  }

  public MatchOptions options(List<Login> logins) {
    int all = MatchOptions.ALL;
    MatchOptions options =
        MatchOptions.create()
            .withFrequentIps(oneOf(2, 4, 10, all))
            .withMaxIpUsers(oneOf(all, all, all, 8, 200))
            .withMinShared(oneOf(1, 1, 1, 2, 3))
            .withTop(oneOf(1, 3, 20, 150, all))
            .withRank(oneOf(Rank.SHARED, Rank.ADAMIC_ADAR, Rank.JACCARD));
    if (random.nextInt(3) == 0) {
      options = options.withMaxGap(Duration.ofDays(oneOf(0, 1, 2, 15)));
    }
    if (random.nextInt(5) == 0) {
      options = options.withOnlyUsers(logins.stream().limit(20).map(Login::getUserId).toList());
    }
    return options;
  }

  private static String ip(int number) {
    return number % 5 == 0
        ? "2001:db8:%x::/64".formatted(number)
        : "198.51.%d.%d".formatted(number / 256, number % 256);
  }
}
