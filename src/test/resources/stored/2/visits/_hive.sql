CREATE EXTERNAL TABLE `visits` (
  ip STRING,
  user_id STRING,
  logins BIGINT,
  first_time TIMESTAMP,
  last_time TIMESTAMP,
  kind STRING
)
CLUSTERED BY (ip) SORTED BY (ip) INTO 2 BUCKETS
STORED AS AVRO
LOCATION 'file:/srv/visits'
TBLPROPERTIES ('bucketing_version' = '2');
