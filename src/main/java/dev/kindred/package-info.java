/** Start at {@link dev.kindred.RelatedUsers}. */
package dev.kindred;
