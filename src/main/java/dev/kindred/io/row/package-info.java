/** What every format gives: rows of cells, from a part of a file. */
package dev.kindred.io.row;
