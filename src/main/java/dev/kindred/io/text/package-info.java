/** Rankings as text: TSV and JSON Lines for programs, and CSV for spreadsheets. */
package dev.kindred.io.text;
