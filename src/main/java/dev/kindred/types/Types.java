package dev.kindred.types;

import dev.kindred.model.Lead;
import dev.kindred.model.Link;
import dev.kindred.model.Login;
import dev.kindred.model.Ranking;
import dev.kindred.model.Ring;
import dev.kindred.model.SharedVisit;
import dev.kindred.model.Visit;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.apache.avro.specific.SpecificRecord;
import org.apache.crunch.Pair;
import org.apache.crunch.types.PTableType;
import org.apache.crunch.types.PType;
import org.apache.crunch.types.PTypeFamily;
import org.apache.crunch.types.avro.AvroType;
import org.apache.crunch.types.avro.AvroTypeFamily;
import org.apache.crunch.types.avro.Avros;

/**
 * Avro PTypes whose tables can be joined on every Avro from 1.7 to 1.11.
 *
 * <p>Crunch builds the schema of a pair with a constructor that Avro 1.9 removed, and every join
 * needs pairs. A join asks its left table's type family for them, so these types belong to a family
 * that builds pairs itself. A stock crunch-core then works unchanged, wherever it is on the class
 * path.
 */
public final class Types {
  private static final PTypeFamily FAMILY =
      (PTypeFamily)
          Proxy.newProxyInstance(
              Types.class.getClassLoader(), new Class<?>[] {PTypeFamily.class}, Types::dispatch);

  private Types() {}

  public static PType<Login> logins() {
    return records(Login.class);
  }

  public static PType<Visit> visits() {
    return records(Visit.class);
  }

  public static PType<SharedVisit> sharedVisits() {
    return records(SharedVisit.class);
  }

  public static PType<Link> links() {
    return records(Link.class);
  }

  public static PType<Ranking> rankings() {
    return records(Ranking.class);
  }

  public static PType<Ring> rings() {
    return records(Ring.class);
  }

  public static PType<Lead> leads() {
    return records(Lead.class);
  }

  /** Returns the type of any generated Avro record. */
  public static <T extends SpecificRecord> PType<T> records(Class<T> record) {
    return new FamilyType<>(Avros.specifics(record));
  }

  /** Like {@link #records}, for a collection whose files must not be split between two jobs. */
  public static <T extends SpecificRecord> PType<T> unsplit(Class<T> record) {
    return new UnsplitType<>(Avros.specifics(record));
  }

  /** Returns the type of a table that can be the left side of a join. */
  public static <K, V> PTableType<K, V> tableOf(PType<K> key, PType<V> value) {
    return new FamilyTableType<>(Avros.tableOf(key, value));
  }

  public static <A, B> PType<Pair<A, B>> pairs(PType<A> first, PType<B> second) {
    return new FamilyType<>(PairType.of((AvroType<A>) first, (AvroType<B>) second));
  }

  static PTypeFamily family() {
    return FAMILY;
  }

  private static Object dispatch(Object unusedProxy, Method method, Object[] args)
      throws Throwable {
    try {
      return switch (method.getName()) {
        case "pairs" -> pairs((PType<?>) args[0], (PType<?>) args[1]);
        case "tableOf" -> tableOf((PType<?>) args[0], (PType<?>) args[1]);
        default -> method.invoke(AvroTypeFamily.getInstance(), args);
      };
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
