package dev.kindred.model;

/**
 * Why a row gave no login. Each constant is a Crunch counter of rows. Of the reasons for a list's
 * entries, the later constant is given.
 */
public enum LeftOut {
  MALFORMED("malformed"),
  NOT_A_LOGIN("not a login"),
  FILTERED("filtered by --where"),
  FAILED_LOGIN("failed login"),
  NO_USER("no user"),
  EXCLUDED_USER("excluded user"),
  OUTSIDE_PERIOD("outside --since and --until"),
  NO_IP("no IP"),
  NOT_AN_ADDRESS("not an address"),
  IGNORED_RANGE("loopback or the like"),
  EXCLUDED("excluded address");

  private final String phrase;

  LeftOut(String phrase) {
    this.phrase = phrase;
  }

  /** Returns the reason in a few words. */
  public String phrase() {
    return phrase;
  }
}
