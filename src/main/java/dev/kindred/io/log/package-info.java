/** From files to clean logins. Start at {@link dev.kindred.io.log.Logs}. */
package dev.kindred.io.log;
