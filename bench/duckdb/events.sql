SELECT user_id, ip FROM read_csv('${input}')
