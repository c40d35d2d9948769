/** Questions about a stored result. The answers are records, which other packages show. */
package dev.kindred.query;
