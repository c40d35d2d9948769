/** What a command works with: its console, its inputs and outputs, and its run. */
package dev.kindred.cli.session;
