package dev.kindred.model;

/**
 * What Kindred counts. Each constant is a Crunch counter: read it with {@code
 * stageResult.getCounterValue(Count.USERS)}.
 */
public enum Count {
  /** Rows, or a caller's records. Each is either used or counted under one {@link LeftOut}. */
  ROWS_READ,
  /** Rows that gave at least one login. */
  ROWS_USED,
  /** Logins; a list of IPs gives several. */
  LOGINS_USED,
  /** Entries of IP cells that were left out, in rows that were used for their other entries. */
  LIST_ENTRIES_LEFT_OUT,
  /** Times that could not be read, in a run that can do without them. */
  TIMES_UNREAD,
  /** Proxy chains that held an address. */
  CHAINS,
  /** Proxy chains that held several addresses which could be the visitor's. */
  LONG_CHAINS,
  /** Ids that the command was told to leave out, whether or not the input has them. */
  IDS_TO_EXCLUDE,
  /** Visits that a visits table dropped for their age. */
  VISITS_EXPIRED,
  /** Different users. */
  USERS,
  /** Different pairs of user and IP. */
  VISITS,
  /** Visits that were not among their user's frequent ones. */
  VISITS_CUT,
  /** Users who lost such a visit. */
  USERS_CUT,
  /** IPs that are frequent for somebody. */
  IPS,
  /** IPs that have several users and are not crowded. */
  SHARED_IPS,
  /** IPs that were dropped for having too many users. */
  CROWDED_IPS,
  /** Ordered pairs of users on each shared IP, added up: the size of the self-join. */
  LINKS,
  /** Users with a match. */
  RANKINGS,
  /** Rankings with more candidates than matches. */
  RANKINGS_CUT,
  /** Matches in all rankings. */
  MATCHES
}
