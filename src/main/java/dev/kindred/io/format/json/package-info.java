/** JSON Lines and JSON documents, parsed by Jackson. */
package dev.kindred.io.format.json;
