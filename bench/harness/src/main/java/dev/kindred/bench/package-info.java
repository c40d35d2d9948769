/** Makes login logs, times Kindred and its peers on them as whole processes, and prints tables. */
package dev.kindred.bench;
