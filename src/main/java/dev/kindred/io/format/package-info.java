/** The file formats of logs. Each is a library behind {@link dev.kindred.io.row.RowReader}. */
package dev.kindred.io.format;
