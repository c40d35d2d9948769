package dev.kindred.kernel;

import java.util.Arrays;

/** Sorts items into groups as they come. Items and groups are both numbered from 0, densely. */
public final class Chains {
  /** What follows a group's oldest item. */
  public static final int END = -1;

  // Each group is a linked list, newest first. Group g has its head at 2g and its size at 2g + 1.
  private int[] groups = new int[64];
  private int[] next = new int[64];
  private int groupCount;
  private int items;

  /** Adds the next item to a known group or the next new one, and returns the item's number. */
  public int add(int group) {
    assert group <= groupCount;
    if (items == next.length) {
      next = Arrays.copyOf(next, 2 * items);
    }
    if (group == groupCount) {
      if (2 * group == groups.length) {
        groups = Arrays.copyOf(groups, 4 * group);
      }
      groups[2 * group] = END;
      groups[2 * group + 1] = 0;
      groupCount++;
    }
    next[items] = groups[2 * group];
    groups[2 * group] = items;
    groups[2 * group + 1]++;
    return items++;
  }

  public int items() {
    return items;
  }

  public int size(int group) {
    return groups[2 * group + 1];
  }

  public int first(int group) {
    return groups[2 * group];
  }

  public int next(int item) {
    return next[item];
  }

  public void clear() {
    groupCount = 0;
    items = 0;
  }
}
