/**
 * The third stage: scores each user's matches and keeps the best. {@code RankShard} does it on
 * lists of users, and {@code Rankings} on links. Both ask {@code Scoring}.
 */
package dev.kindred.rank;
