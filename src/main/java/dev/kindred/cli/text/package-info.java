/** What the commands print. */
package dev.kindred.cli.text;
