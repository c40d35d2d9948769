/**
 * Recognises a log's columns by their names, and by their values where the names say too little.
 */
package dev.kindred.io.column;
