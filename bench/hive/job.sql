${logins}

CREATE TEMPORARY TABLE kept STORED AS ORC TBLPROPERTIES ('orc.compress' = 'NONE') AS
SELECT user_id, ip
FROM (
  SELECT user_id, ip, count(*) OVER (PARTITION BY ip) AS ip_users
  FROM (
    SELECT user_id, ip, row_number() OVER (PARTITION BY user_id ORDER BY logins DESC, ip) AS nth
    FROM (SELECT user_id, ip, count(*) AS logins FROM login GROUP BY user_id, ip) visit) ordered
  WHERE nth <= 10) frequent
WHERE ip_users > 1
DISTRIBUTE BY user_id;

CREATE EXTERNAL TABLE ranking (user_id STRING, other_id STRING, shared_ips BIGINT)
STORED AS ORC LOCATION '${folder}/out' TBLPROPERTIES ('orc.compress' = 'SNAPPY');

-- Few pairs repeat, so a mapper's hash table would save the shuffle almost nothing.
SET hive.map.aggr=false;

INSERT OVERWRITE TABLE ranking
SELECT user_id, other_id, shared_ips
FROM (
  SELECT *, row_number() OVER (PARTITION BY user_id ORDER BY shared_ips DESC, other_id) AS nth
  FROM (
    SELECT mine.user_id, theirs.user_id AS other_id, count(*) AS shared_ips
    FROM kept mine JOIN kept theirs ON mine.ip = theirs.ip
    WHERE mine.user_id <> theirs.user_id
    GROUP BY mine.user_id, theirs.user_id) overlap) ordered
WHERE nth <= 1000;
