/** From logins to visits, frequent visits and each shared IP's list of users. */
package dev.kindred.visit;
