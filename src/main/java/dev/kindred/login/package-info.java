/** Packs clean logins for the first shuffle, from files or from a caller's records. */
package dev.kindred.login;
