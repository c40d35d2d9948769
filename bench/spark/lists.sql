CREATE TEMPORARY VIEW log (user_id STRING, ips STRING)
USING csv OPTIONS (path '${input}', header true, sep '\t');

-- Rows that lie by user need no further shuffle to be counted and then ranked.
CREATE TEMPORARY VIEW login AS
SELECT user_id, explode(split(ips, ',')) AS ip FROM (SELECT * FROM log DISTRIBUTE BY user_id);
