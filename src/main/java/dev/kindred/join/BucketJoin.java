package dev.kindred.join;

import dev.kindred.model.KeyLink;
import dev.kindred.model.ListMember;
import dev.kindred.shuffle.Blocks;
import dev.kindred.types.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.crunch.MapFn;
import org.apache.crunch.PCollection;
import org.apache.crunch.Pair;
import org.apache.crunch.types.avro.Avros;

/** The sort-merge bucket join. Both sides are the same bucket, so a merge is one scan of it. */
final class BucketJoin {
  private BucketJoin() {}

  /** Stores the visits as files that are sorted by IP, and that one mapper each reads whole. */
  static PCollection<ListMember> toBuckets(PCollection<ListMember> visits, int buckets) {
    return visits
        .by("key visits by IP", new IpFn(), Avros.strings())
        .groupByKey(Blocks.groupingBy("ip", buckets).requireSortedKeys().build())
        .ungroup()
        .parallelDo("write sorted buckets", new VisitFn(), Types.unsplit(ListMember.class))
        .cache();
  }

  static PCollection<KeyLink> merge(PCollection<ListMember> buckets, Linker linker) {
    return buckets.parallelDo(
        "merge-join bucket", new MergeFn(linker), Types.records(KeyLink.class));
  }

  private static String keyOf(ListMember visit) {
    return visit.getKind() + " " + visit.getIp();
  }

  private static final class IpFn extends MapFn<ListMember, String> {
    private static final long serialVersionUID = 1;

    @Override
    public String map(ListMember visit) {
      return keyOf(visit);
    }
  }

  private static final class VisitFn extends MapFn<Pair<String, ListMember>, ListMember> {
    private static final long serialVersionUID = 1;

    @Override
    public ListMember map(Pair<String, ListMember> keyed) {
      return keyed.second();
    }
  }

  private static final class MergeFn extends DoFn<ListMember, KeyLink> {
    private static final long serialVersionUID = 1;
    private final Linker linker;
    private transient List<ListMember> sameIp;

    MergeFn(Linker linker) {
      this.linker = linker;
    }

    @Override
    public void initialize() {
      sameIp = new ArrayList<>();
    }

    @Override
    public void process(ListMember visit, Emitter<KeyLink> out) {
      if (!sameIp.isEmpty() && !keyOf(sameIp.get(0)).equals(keyOf(visit))) {
        endIp();
      }
      for (ListMember earlier : sameIp) {
        linker.link(visit, earlier, out);
        linker.link(earlier, visit, out);
      }
      sameIp.add(ListMember.newBuilder(visit).build()); // The reader reuses its record.
    }

    @Override
    public void cleanup(Emitter<KeyLink> out) {
      endIp();
    }

    private void endIp() {
      if (!sameIp.isEmpty() && sameIp.size() != sameIp.get(0).getIpUsers()) {
        throw new IllegalStateException("The visits of an IP do not lie together in one bucket.");
      }
      sameIp.clear();
    }
  }
}
