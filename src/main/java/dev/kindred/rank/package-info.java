/** From links to rankings: counting, scoring and the top-N Aggregator. */
package dev.kindred.rank;
