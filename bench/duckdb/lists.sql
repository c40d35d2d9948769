SELECT user_id, unnest(string_split(ips, ',')) AS ip FROM read_csv('${input}')
