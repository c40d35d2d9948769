${logins}

-- Subqueries, because Spark does not reuse a cached table that is defined with WITH.
CACHE TABLE kept AS
SELECT user_id, ip
FROM (
  SELECT user_id, ip, count(*) OVER (PARTITION BY ip) AS ip_users
  FROM (
    SELECT user_id, ip, row_number() OVER (PARTITION BY user_id ORDER BY logins DESC, ip) AS nth
    FROM (SELECT user_id, ip, count(*) AS logins FROM login GROUP BY user_id, ip))
  WHERE nth <= 10)
WHERE ip_users > 1
DISTRIBUTE BY user_id;

-- One side lies by user and the other is broadcast, so no pair is ever shuffled.
INSERT OVERWRITE DIRECTORY '${folder}/out' USING parquet OPTIONS (compression 'snappy')
SELECT user_id, other_id, shared_ips
FROM (
  SELECT *, row_number() OVER (PARTITION BY user_id ORDER BY shared_ips DESC, other_id) AS nth
  FROM (
    SELECT /*+ BROADCAST(theirs) */ mine.user_id, theirs.user_id AS other_id, count(*) AS shared_ips
    FROM kept mine JOIN kept theirs ON mine.ip = theirs.ip AND mine.user_id <> theirs.user_id
    GROUP BY mine.user_id, theirs.user_id))
WHERE nth <= 1000;
