package dev.kindred.model;

/** The order of ids: that of their UTF-8 bytes, which {@link String#compareTo} does not give. */
public final class IdOrder {
  private IdOrder() {}

  public static int compare(String a, String b) {
    int common = Math.min(a.length(), b.length());
    for (int i = 0; i < common; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }
}
