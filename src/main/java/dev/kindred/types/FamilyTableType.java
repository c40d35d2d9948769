package dev.kindred.types;

import org.apache.crunch.Pair;
import org.apache.crunch.types.PGroupedTableType;
import org.apache.crunch.types.PTableType;
import org.apache.crunch.types.PType;
import org.apache.crunch.types.avro.AvroType;

/** A {@link FamilyType} for a table. */
final class FamilyTableType<K, V> extends FamilyType<Pair<K, V>> implements PTableType<K, V> {
  private static final long serialVersionUID = 1;

  private final PTableType<K, V> table;

  @SuppressWarnings("unchecked") // Crunch's Avro table type is not public, but is an AvroType.
  FamilyTableType(PTableType<K, V> table) {
    super((AvroType<Pair<K, V>>) table);
    this.table = table;
  }

  @Override
  public PType<K> getKeyType() {
    return table.getKeyType();
  }

  @Override
  public PType<V> getValueType() {
    return table.getValueType();
  }

  @Override
  public PGroupedTableType<K, V> getGroupedTableType() {
    return table.getGroupedTableType();
  }
}
