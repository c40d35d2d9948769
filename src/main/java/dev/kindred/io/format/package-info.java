/** The file formats of logs. Each is a library behind {@link dev.kindred.io.format.RowReader}. */
package dev.kindred.io.format;
