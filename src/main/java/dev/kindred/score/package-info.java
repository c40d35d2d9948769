/** Which shared keys count, and what a match scores. Every join strategy asks these classes. */
package dev.kindred.score;
