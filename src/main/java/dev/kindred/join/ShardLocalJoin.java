package dev.kindred.join;

import dev.kindred.model.MatchOptions;
import dev.kindred.shuffle.Stage;
import dev.kindred.visit.PackedVisits;

/**
 * The join that never shuffles a pair. Each IP's list of users goes once to every user shard that
 * holds one of them, and each shard ranks its own users.
 */
public final class ShardLocalJoin {
  private ShardLocalJoin() {}

  /**
   * Returns the stage that puts out each shard's rankings, sorted by user.
   *
   * <p>Cost: that of {@link PackedVisits#sharedLists}, and one shuffle by shard. A list of n users
   * is copied min(n, shards) times.
   */
  public static Stage rank(PackedVisits frequent, MatchOptions options) {
    int shards = frequent.blocks().sizing().shards();
    return frequent
        .sharedLists(options, new SendLists(options, shards))
        .shuffle("user shard", "rank each shard's users", new RankShard(options, shards));
  }
}
