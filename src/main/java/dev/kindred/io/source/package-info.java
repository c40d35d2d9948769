/** A Crunch source of blocks, which works the same on MapReduce and on MemPipeline. */
package dev.kindred.io.source;
