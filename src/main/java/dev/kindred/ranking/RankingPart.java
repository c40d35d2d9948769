package dev.kindred.ranking;

import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;

/** A part of a stored result, which a task reads by itself. */
public interface RankingPart extends Serializable {
  /** Hands over each ranking. The reader must take all of its matches. */
  void forEach(Configuration conf, Consumer<RankingDecoder> reader);
}
