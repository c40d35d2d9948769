package dev.kindred.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.LongStream;

/**
 * A workload's users, and the places that they log in from. A place is a number, and its hash gives
 * its address. Nothing is stored, so any number of users takes the same memory.
 */
final class Population {
  // Each kind of place has its own range of numbers. Those below HOMES are places passed through.
  private static final long HOMES = 1L << 40;
  private static final long OFFICES = 2L << 40;
  private static final long EXITS = 3L << 40;
  private static final long CARRIER_POOLS = 4L << 40;
  private static final long GATEWAYS = 5L << 40;
  private static final long UUID_SALT = 8L << 40;

  private static final double WITH_OFFICE = 0.4;
  private static final double ON_EXITS = 0.15;
  private static final double ON_MOBILE = 0.2;
  private static final double BEHIND_GATEWAYS = 0.9;
  private static final double PASSING_LOGINS = 0.25;

  private static final int EXIT_COUNT = 400;
  private static final int CARRIER_COUNT = 3;
  private static final int POOL_SIZE = 64;
  private static final int ONE_POOL_SIZE = 200;
  private static final int GATEWAY_COUNT = 3;
  private static final int[] IPV6_GROUP_SHIFTS = {8, 24, 40, 12, 20, 28, 36};

  private final Shape shape;
  private final int users;
  private final long seed;

  Population(Workload workload) {
    shape = workload.shape();
    users = workload.users();
    seed = workload.seed();
  }

  String idOf(int user) {
    if (shape == Shape.NAMES) {
      return new UUID(hash(~user), hash(UUID_SALT + user)).toString();
    }
    // The modulus is prime, so ids are scattered and never collide.
    return String.valueOf(user * 2_654_435_761L % 9_999_999_967L + 1);
  }

  /** Returns the user's regular places, the same on every call. */
  List<Long> placesOf(int user) {
    var random = new SplittableRandom(hash(user));
    List<Long> places = new ArrayList<>();
    places.add(HOMES + random.nextInt(users / 2 + 1));
    if (random.nextDouble() < WITH_OFFICE) {
      places.add(OFFICES + Math.round(Math.pow(random.nextDouble(), 1.2) * users / 50));
    }
    crowdedPlaces(random).forEachOrdered(places::add);
    return places;
  }

  /** Returns the address of one login by a user who has these regular places. */
  String drawIp(List<Long> places, SplittableRandom random) {
    long place =
        random.nextDouble() < PASSING_LOGINS
            ? random.nextLong(20L * users)
            : places.get(random.nextInt(places.size()));
    long bits = hash(place);
    return shape == Shape.NAMES && (bits & 3) == 0 ? ipv6(bits) : ipv4(bits);
  }

  /** Every first octet from 11 to 99 is public, so Kindred leaves none of these out. */
  static String ipv4(long bits) {
    long first = 11 + (bits >>> 32) % 89;
    return first + "." + octet(bits, 24) + "." + octet(bits, 16) + "." + octet(bits, 8);
  }

  private LongStream crowdedPlaces(SplittableRandom random) {
    double lot = random.nextDouble();
    return switch (shape) {
      case EVENTS, NAMES -> LongStream.empty();
      case EXITS -> lot < ON_EXITS ? exits(random) : LongStream.empty();
      case CARRIER -> lot < ON_MOBILE ? poolAddresses(random) : LongStream.empty();
      case ONE_EXIT -> LongStream.of(EXITS);
      case GATEWAYS -> lot < BEHIND_GATEWAYS ? gateways(random) : LongStream.empty();
      case POOLS -> onePool(random);
    };
  }

  /** One exit, or rarely two. The nth exit is about 1/n as popular as the first. */
  private static LongStream exits(SplittableRandom random) {
    int count = random.nextInt(10) == 0 ? 2 : 1;
    return LongStream.range(0, count)
        .map(unused -> EXITS + (long) Math.pow(EXIT_COUNT, random.nextDouble()));
  }

  /** Two to six addresses of one carrier. */
  private static LongStream poolAddresses(SplittableRandom random) {
    long pool = CARRIER_POOLS + (long) POOL_SIZE * random.nextInt(CARRIER_COUNT);
    int count = 2 + random.nextInt(5);
    return LongStream.range(0, count).map(unused -> pool + random.nextInt(POOL_SIZE));
  }

  /** Three to ten addresses of a pool that everybody uses, so that few users have the same set. */
  private static LongStream onePool(SplittableRandom random) {
    int count = 3 + random.nextInt(8);
    return LongStream.range(0, count).map(unused -> CARRIER_POOLS + random.nextInt(ONE_POOL_SIZE));
  }

  /** Two or three different gateways. */
  private static LongStream gateways(SplittableRandom random) {
    int first = random.nextInt(GATEWAY_COUNT);
    int count = 2 + random.nextInt(2);
    return LongStream.range(0, count).map(nth -> GATEWAYS + (first + nth) % GATEWAY_COUNT);
  }

  private static long octet(long bits, int shift) {
    return (bits >>> shift) & 0xff;
  }

  /** No group is zero, so the text has one spelling. */
  private static String ipv6(long bits) {
    var text = new StringBuilder(Long.toHexString(0x2a00 | ((bits >>> 2) & 0xf)));
    for (int shift : IPV6_GROUP_SHIFTS) {
      text.append(':').append(Long.toHexString(((bits >>> shift) & 0xffff) | 1));
    }
    return text.toString();
  }

  private long hash(long value) {
    long state = 0x9e3779b97f4a7c15L * value + 0xd1342543de82ef95L * seed;
    return new SplittableRandom(state).nextLong();
  }
}
