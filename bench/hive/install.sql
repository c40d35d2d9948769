-- Makes the metastore create its tables, which an installed Hive already has.
CREATE EXTERNAL TABLE touch (cell STRING) PARTITIONED BY (part STRING);
ALTER TABLE touch ADD PARTITION (part = 'one');
DROP TABLE touch;
