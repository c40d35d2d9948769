package dev.kindred.model;

import java.util.Objects;

/** The version of Kindred that is running. */
public final class Version {
  private Version() {}

  public static String get() {
    return Objects.requireNonNullElse(
        Version.class.getPackage().getImplementationVersion(), "unreleased");
  }
}
