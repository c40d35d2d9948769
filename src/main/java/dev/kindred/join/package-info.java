/** The strategies that join users by IP. They all give the same result. */
package dev.kindred.join;
