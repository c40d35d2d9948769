/** Answers as text: TSV and JSON Lines for programs, CSV for spreadsheets, and GraphML. */
package dev.kindred.io.text;
