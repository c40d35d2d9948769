package dev.kindred.bench;

import java.util.List;
import java.util.Locale;
import picocli.CommandLine.TypeConversionException;

/** A kind of login log. README.md says what each one stresses. */
enum Shape {
  EVENTS(2_000_000),
  NAMES(1_000_000),
  EXITS(500_000),
  CARRIER(200_000),
  ONE_EXIT(10_000),
  GATEWAYS(10_000),
  POOLS(100_000);

  private final int usualUsers;

  Shape(int usualUsers) {
    this.usualUsers = usualUsers;
  }

  static Shape named(String name) {
    for (Shape shape : values()) {
      if (shape.toString().equals(name)) {
        return shape;
      }
    }
    throw new TypeConversionException(
        "there is no shape '%s'. Use one of %s.".formatted(name, List.of(values())));
  }

  int usualUsers() {
    return usualUsers;
  }

  /** Says whether a row is a user with a list of IPs, rather than one login. */
  boolean hasLists() {
    return this != EVENTS && this != NAMES;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
