/** Tells a file's format from its content. Each family of formats has a package below this one. */
package dev.kindred.io.format;
