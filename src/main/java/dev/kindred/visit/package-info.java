/** The first stage: adds each user's logins up into visits, and keeps the frequent ones. */
package dev.kindred.visit;
