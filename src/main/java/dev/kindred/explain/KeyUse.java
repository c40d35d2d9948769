package dev.kindred.explain;

import org.jspecify.annotations.Nullable;

/** One user's logins with a shared key. The times are epoch milliseconds, if the log had any. */
public record KeyUse(
    String user, Key key, long logins, @Nullable Long first, @Nullable Long last) {}
