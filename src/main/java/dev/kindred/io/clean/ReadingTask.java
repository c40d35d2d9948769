package dev.kindred.io.clean;

import dev.kindred.address.AddressRules;
import dev.kindred.address.AddressRules.ChainEnd;
import dev.kindred.address.IpCell;
import dev.kindred.login.LoginPacker;
import dev.kindred.login.RowCounter;
import dev.kindred.shuffle.task.Counters;
import java.util.Map;
import java.util.Optional;

/**
 * What the readers of one task's files share.
 *
 * @param ipCells an empty map, in which a reader of addresses is kept for each end of a chain
 */
public record ReadingTask(
    RowRules rules,
    LoginPacker packer,
    RowCounter tally,
    Counters counters,
    Map<Optional<ChainEnd>, IpCell> ipCells) {

  /** Returns a new reader of IP cells. A long list of exclusions is parsed only once. */
  IpCell ipCell(boolean holdsChains) {
    AddressRules given = rules.addresses();
    AddressRules own =
        holdsChains && given.chainEnd().isEmpty() ? given.withChainEnd(ChainEnd.LAST) : given;
    return ipCells.computeIfAbsent(own.chainEnd(), unused -> new IpCell(own)).copy();
  }
}
