/** A Crunch source of the splits that Kindred has worked out, for MapReduce and MemPipeline. */
package dev.kindred.io.source;
