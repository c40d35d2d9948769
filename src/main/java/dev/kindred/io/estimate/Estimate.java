package dev.kindred.io.estimate;

import java.util.List;
import java.util.Map;

/**
 * What a run will probably find.
 *
 * @param sampled the share of the input that was read, from 0 to 1
 * @param hottestIps some IPs and their numbers of users, the largest first
 * @param outputBytes the size of the rankings before compression
 */
public record Estimate(
    double sampled,
    long users,
    List<Map.Entry<String, Long>> hottestIps,
    long links,
    long matches,
    long outputBytes) {}
