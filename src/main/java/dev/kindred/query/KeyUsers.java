package dev.kindred.query;

import dev.kindred.explain.Key;
import dev.kindred.explain.KeyUse;
import java.util.List;

/** A shared key, and some or all of its users in the order of their ids. */
public record KeyUsers(Key key, List<KeyUse> uses) {}
