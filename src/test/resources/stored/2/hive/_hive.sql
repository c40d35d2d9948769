CREATE EXTERNAL TABLE `hive` (
  user_id STRING,
  candidates INT,
  matches ARRAY<STRUCT<user_id: STRING, shared_ips: INT, rarest_ip_users: INT, score: DOUBLE>>
)
STORED AS TEXTFILE
LOCATION 'file:/srv/hive';
