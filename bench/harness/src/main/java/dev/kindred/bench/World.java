package dev.kindred.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * A synthetic site on which the owner of every account is known. It writes {@link #LOGINS}, {@link
 * #BANS} and {@link #TRUTH}. README.md states its assumptions, which are guesses and not data.
 *
 * <p>Cached worlds and published figures depend on the order in which random numbers are drawn.
 */
final class World {
  static final String LOGINS = "logins.csv";
  static final String BANS = "bans.csv";
  static final String TRUTH = "truth.csv";

  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final int DAYS = 60;
  private static final int[] HOUSEHOLD_SIZES = {1, 1, 1, 1, 2, 2, 2, 3, 3, 4};
  private static final int[] LEASE_DAYS = {DAYS, DAYS, DAYS, 14, 7, 1};

  private static final double WITH_SECOND_ACCOUNT = 0.03;
  private static final double BANNED = 0.01;
  private static final double BACK_AFTER_BAN = 0.25;
  private static final double CAREFUL = 0.3;
  private static final double NEWCOMERS = 0.25;
  private static final double WITH_OFFICE = 0.3;
  private static final double ON_VPN = 0.04;
  private static final double WITH_COMMON_FINGERPRINT = 0.05;
  private static final double WITH_FAMILY_DEVICE = 0.2;
  private static final double WITH_FAMILY_CARD = 0.15;
  private static final double PAYING_LOGINS = 0.15;

  // Each kind of place has its own range of numbers, and a number's hash gives its address.
  private static final long HOMES = 1L << 40;
  private static final long OFFICES = 2L << 40;
  private static final long CARRIER_POOLS = 3L << 40;
  private static final long VPN_EXITS = 4L << 40;
  private static final int POOL_SIZE = 16;

  private record Home(long number, int leaseDays, String device, String card) {}

  /** Where an account logs in from, and with what. {@code office} is 0 for none. */
  private record Habits(
      Home home,
      long office,
      long pool,
      double mobile,
      double vpn,
      String computer,
      String phone,
      String card) {}

  private final int people;
  private final SplittableRandom random;
  private final StringBuilder bans = new StringBuilder("user_id,banned_at\n");
  private final StringBuilder truth = new StringBuilder("user_id,person,role\n");

  private World(int people, long seed) {
    this.people = people;
    random = new SplittableRandom(seed);
  }

  /** Returns the world's folder, which is generated on first use. */
  static Path folder(int people, long seed) throws IOException {
    return Workload.cached("world-%d-%d".formatted(people, seed), new World(people, seed)::write);
  }

  private void write(Path folder) throws IOException {
    Files.createDirectory(folder);
    try (Writer log = Files.newBufferedWriter(folder.resolve(LOGINS))) {
      log.write("time,user_id,ip,device_id,card_hash\n");
      for (int person = 0; person < people; ) {
        var home = new Home(person, pick(LEASE_DAYS), token(), token());
        for (int n = pick(HOUSEHOLD_SIZES); n > 0 && person < people; n--) {
          writePerson(person++, newHabits(home), log);
        }
      }
    }
    Files.writeString(folder.resolve(BANS), bans);
    Files.writeString(folder.resolve(TRUTH), truth);
  }

  private void writePerson(int person, Habits habits, Writer log) throws IOException {
    if (chance(BANNED)) {
      int day = random.nextInt(10, DAYS - 10);
      String account = newAccount(person, "banned");
      writeLogins(account, habits, 0, day, log);
      bans.append(account + "," + START.plus(Duration.ofDays(day)) + "\n");
      if (chance(BACK_AFTER_BAN)) {
        writeLogins(newAccount(person, "evader"), disguise(habits), day + 1, DAYS, log);
      }
      return;
    }
    int joined = chance(NEWCOMERS) ? random.nextInt(DAYS) : 0;
    writeLogins(newAccount(person, "main"), habits, joined, DAYS, log);
    if (chance(WITH_SECOND_ACCOUNT)) {
      int opened = random.nextInt(joined, DAYS);
      writeLogins(newAccount(person, "second"), disguise(habits), opened, DAYS, log);
    }
  }

  private Habits newHabits(Home home) {
    return new Habits(
        home,
        chance(WITH_OFFICE) ? OFFICES + skewed(people / 50) : 0,
        CARRIER_POOLS + POOL_SIZE * skewed(people / 500),
        Math.pow(random.nextDouble(), 2),
        chance(ON_VPN) ? 0.7 : 0,
        chance(WITH_FAMILY_DEVICE) ? home.device() : newDevice(),
        newDevice(),
        chance(WITH_FAMILY_CARD) ? home.card() : token());
  }

  /** A careful person mostly hides behind a VPN, and is likelier to change each device and card. */
  private Habits disguise(Habits usual) {
    boolean careful = chance(CAREFUL);
    double change = careful ? 0.8 : 0.2;
    return new Habits(
        usual.home(),
        usual.office(),
        usual.pool(),
        usual.mobile(),
        careful ? 0.9 : usual.vpn(),
        replaced(usual.computer(), change, this::newDevice),
        replaced(usual.phone(), change, this::newDevice),
        replaced(usual.card(), change, this::token));
  }

  private void writeLogins(String account, Habits habits, int firstDay, int endDay, Writer log)
      throws IOException {
    for (long n = 1 + skewed(60); n > 0; n--) {
      int day = random.nextInt(firstDay, endDay);
      Instant time = START.plus(Duration.ofDays(day)).plusSeconds(random.nextInt(86_400));
      boolean mobile = chance(habits.mobile());
      String ip = Population.ipv4(new SplittableRandom(place(habits, day, mobile)).nextLong());
      String device = mobile || chance(0.3) ? habits.phone() : habits.computer();
      String card = chance(PAYING_LOGINS) ? habits.card() : "";
      log.write(String.join(",", time.toString(), account, ip, device, card) + "\n");
    }
  }

  private long place(Habits habits, int day, boolean mobile) {
    if (chance(habits.vpn())) {
      return VPN_EXITS + skewed(people / 300);
    }
    if (mobile) {
      return habits.pool() + random.nextInt(POOL_SIZE);
    }
    if (habits.office() != 0 && chance(0.3)) {
      return habits.office();
    }
    return HOMES + habits.home().number() * DAYS + day / habits.home().leaseDays();
  }

  private String newAccount(int person, String role) {
    String account = "u" + token();
    truth.append(account + "," + person + "," + role + "\n");
    return account;
  }

  /** Devices of a common model have the same fingerprint, whoever owns them. */
  private String newDevice() {
    return chance(WITH_COMMON_FINGERPRINT) ? "model-" + skewed(people / 100) : token();
  }

  private String replaced(String old, double probability, Supplier<String> fresh) {
    return chance(probability) ? fresh.get() : old;
  }

  /** Returns a number below about {@code limit}, where n is about 1/n as likely as the first. */
  private long skewed(int limit) {
    return (long) Math.pow(limit + 1, random.nextDouble()) - 1;
  }

  private String token() {
    return Long.toHexString(random.nextLong(1L << 52, 1L << 56));
  }

  private int pick(int[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  private boolean chance(double probability) {
    return random.nextDouble() < probability;
  }
}
