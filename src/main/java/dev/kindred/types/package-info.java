/** Crunch types for Kindred's records. */
package dev.kindred.types;
