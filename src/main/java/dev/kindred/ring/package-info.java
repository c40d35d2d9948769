/** Groups of users who are joined by strong matches. */
package dev.kindred.ring;
