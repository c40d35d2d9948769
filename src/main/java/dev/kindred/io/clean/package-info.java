/** Turns a file's rows into packed logins, and counts each row that it leaves out. */
package dev.kindred.io.clean;
