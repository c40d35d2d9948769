/**
 * The pages that show a result in a browser, and the offline reports that hold them.
 *
 * <p>The front end is in this package's resources. It gets its data as the records in {@link
 * dev.kindred.report.Views}: from a report that holds some, or from the explorer, which has all.
 */
package dev.kindred.report;
