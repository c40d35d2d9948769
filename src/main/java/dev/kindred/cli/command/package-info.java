/** The commands, and the groups of options that several of them share. */
package dev.kindred.cli.command;
