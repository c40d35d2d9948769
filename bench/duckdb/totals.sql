SELECT count(*), coalesce(sum(shared_ips), 0) FROM read_parquet('${input}');
