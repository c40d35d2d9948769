/** What the code of one task works with: its input, its outputs, its counters and its heap. */
package dev.kindred.shuffle.task;
