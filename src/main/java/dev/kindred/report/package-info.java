/** The HTML report. */
package dev.kindred.report;
