CREATE TEMPORARY VIEW log (user_id STRING, ip STRING, time STRING)
USING csv OPTIONS (path '${input}', header true);

-- Rows that lie by user need no further shuffle to be counted and then ranked.
CREATE TEMPORARY VIEW login AS SELECT user_id, ip FROM log DISTRIBUTE BY user_id;
