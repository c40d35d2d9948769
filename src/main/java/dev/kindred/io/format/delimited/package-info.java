/** CSV and its relatives, Hive text, and W3C logs. */
package dev.kindred.io.format.delimited;
