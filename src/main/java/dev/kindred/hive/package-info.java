/**
 * Two functions for Hive and Spark SQL, which {@code kindred-hive.jar} holds. They clean addresses
 * and choose the top of a list with the code that {@code kindred run} uses.
 */
package dev.kindred.hive;
