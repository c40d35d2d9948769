/** The {@code kindred} command: its options, and what it prints. */
package dev.kindred.cli;
