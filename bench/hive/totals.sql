CREATE EXTERNAL TABLE ranking (user_id STRING, other_id STRING, shared_ips BIGINT)
STORED AS ORC LOCATION '${input}';

SELECT count(*), coalesce(sum(shared_ips), 0) FROM ranking;
