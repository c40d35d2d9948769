package dev.kindred.cli.session;

import java.util.function.Supplier;

/** The options make no sense, alone or together. The exit status is 2. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message);
  }

  /** Builds something from options, and blames the user's words if it refuses them. */
  public static <T> T check(String option, Supplier<T> build) {
    try {
      return build.get();
    } catch (IllegalArgumentException e) {
      throw new UsageException((option.isEmpty() ? "" : option + ": ") + e.getMessage());
    }
  }
}
