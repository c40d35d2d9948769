/** Runs a pipeline as MapReduce jobs. All that touches Hadoop's internals is here. */
package dev.kindred.run.jobs;
