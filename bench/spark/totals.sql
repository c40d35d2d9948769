SELECT count(*), coalesce(sum(shared_ips), 0) FROM parquet.`${input}`;
