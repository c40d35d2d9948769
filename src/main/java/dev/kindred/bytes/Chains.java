package dev.kindred.bytes;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** Sorts items into groups as they come. Items and groups are both numbered from 0, densely. */
public final class Chains {
  /** What follows a group's oldest item. */
  public static final int END = -1;

  // Each group is a linked list, newest first. Group g has its head at 2g and its size at 2g + 1.
  // Links are an item's number plus 1, so that an empty group is all zeros.
  private int[] groups = new int[64];
  private int[] next = new int[64];
  private int groupCount;
  private int items;

  /** Adds the next item to a group, and returns the item's number. */
  public int add(int group) {
    reserve(1, group + 1);
    link(group, items);
    return items++;
  }

  /** Adds the next {@code count} items to their groups, which are all below {@code groupLimit}. */
  public void addAll(int[] groupOf, int count, int groupLimit) {
    reserve(count, groupLimit);
    for (int i = 0; i < count; i++) {
      link(groupOf[i], items + i);
    }
    items += count;
  }

  public int items() {
    return items;
  }

  public int size(int group) {
    return groups[2 * group + 1];
  }

  public int first(int group) {
    return groups[2 * group] - 1;
  }

  public int next(int item) {
    return next[item] - 1;
  }

  public void clear() {
    Arrays.fill(groups, 0, 2 * groupCount, 0);
    groupCount = 0;
    items = 0;
  }

  private void reserve(int moreItems, int groupLimit) {
    groupCount = Math.max(groupCount, groupLimit);
    groups = IntArrays.grow(groups, 2 * groupCount);
    next = IntArrays.grow(next, items + moreItems);
  }

  private void link(int group, int item) {
    next[item] = groups[2 * group];
    groups[2 * group] = item + 1;
    groups[2 * group + 1]++;
  }
}
