SET memory_limit = '12GB';
SET temp_directory = '${folder}/spill';
SET preserve_insertion_order = false;

COPY (
  WITH visit AS (
    SELECT user_id, ip, count(*) AS logins
    FROM (${logins})
    GROUP BY user_id, ip
  ), kept AS MATERIALIZED (
    SELECT user_id, ip
    FROM visit
    QUALIFY row_number() OVER (PARTITION BY user_id ORDER BY logins DESC, ip) <= 10
  ), overlap AS (
    SELECT mine.user_id, theirs.user_id AS other_id, count(*) AS shared_ips
    FROM kept mine JOIN kept theirs ON mine.ip = theirs.ip AND mine.user_id <> theirs.user_id
    GROUP BY mine.user_id, theirs.user_id
  )
  SELECT user_id, other_id, shared_ips
  FROM overlap
  QUALIFY row_number() OVER (PARTITION BY user_id ORDER BY shared_ips DESC, other_id) <= 1000
) TO '${folder}/out' (FORMAT parquet);
