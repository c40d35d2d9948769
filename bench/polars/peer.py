"""Kindred's default job in Python: Polars groups the logins, and Numba ranks each row of a sparse product.

Usage: peer.py INPUT OUT writes a folder of Parquet. peer.py OUT prints its rows and its sum of shared_ips.
"""

import sys
from pathlib import Path

import numba
import numpy as np
import polars as pl

FREQUENT_IPS = 10
TOP = 1000
USERS_A_BATCH = 50_000


def frequent_visits(path: str, k: int) -> pl.DataFrame:
    """Returns each user's k most used IPs."""
    lists = path.endswith(".tsv")
    logins = pl.scan_csv(path, separator="\t" if lists else ",", infer_schema=False)
    if lists:
        logins = logins.select("user_id", ip=pl.col("ips").str.split(",")).explode("ip", empty_as_null=True)
    visits = logins.group_by("user_id", "ip").len().collect(engine="streaming")
    many = visits.select(pl.len().over("user_id") > k).to_series()
    cut = visits.filter(many).sort("len", "ip", descending=[True, False]).group_by("user_id").head(k)
    return pl.concat([visits.filter(~many), cut]).select("user_id", "ip")


@numba.njit(cache=True)
def compress(rows, columns, size):
    """Returns a sparse matrix in CSR form: row r has the columns values[starts[r]:starts[r + 1]]."""
    starts = np.zeros(size + 1, np.int64)
    for row in rows:
        starts[row + 1] += 1
    starts = np.cumsum(starts)
    at, values = starts.copy(), np.empty(len(rows), np.int32)
    for i in range(len(rows)):
        values[at[rows[i]]] = columns[i]
        at[rows[i]] += 1
    return starts, values


@numba.njit(cache=True, parallel=True)
def rank(first, last, ip_starts, ips, user_starts, users, top, slots, threads):
    """Each user's best matches by shared IPs; ties stay in the order met."""
    other, shared = np.empty(slots[-1], np.int32), np.zeros(slots[-1], np.int32)
    for thread in numba.prange(threads):
        count, met = np.zeros(len(ip_starts), np.uint8), np.empty(len(ip_starts), np.int32)
        for user in range(first + thread, last, threads):
            n, mine = 0, ips[ip_starts[user]:ip_starts[user + 1]]
            for ip in mine:
                for candidate in users[user_starts[ip]:user_starts[ip + 1]]:
                    met[n] = candidate
                    n += count[candidate] == 0
                    count[candidate] += 1
            count[user] = 0
            # A counting sort, most shared IPs first.
            place = np.zeros(len(mine) + 2, np.int64)
            for candidate in met[:n]:
                place[len(mine) - count[candidate] + 1] += 1
            place = np.cumsum(place)
            for candidate in met[:n]:
                level = len(mine) - count[candidate]
                if count[candidate] and place[level] < top:
                    slot = slots[user - first] + place[level]
                    other[slot], shared[slot] = candidate, count[candidate]
                    place[level] += 1
                count[candidate] = 0
    return other, shared


def write_matches(path: str, out: str) -> None:
    visits = frequent_visits(path, FREQUENT_IPS).filter(pl.len().over("ip") > 1)
    ids = visits.select("user_id").unique().with_row_index("user")
    addresses = visits.select("ip").unique().with_row_index("address")
    pairs = visits.join(ids, on="user_id").join(addresses, on="ip")
    user, address = pairs["user"].to_numpy(), pairs["address"].to_numpy()
    ip_starts, ips = compress(user, address, len(ids))
    user_starts, users = compress(address, user, len(addresses))
    most = np.minimum(np.bincount(user, np.diff(user_starts)[address] - 1), TOP).astype(np.int64)
    Path(out).mkdir()
    for first in range(0, len(ids), USERS_A_BATCH):
        last = min(first + USERS_A_BATCH, len(ids))
        slots = np.concatenate([[0], np.cumsum(most[first:last])])
        other, shared = rank(first, last, ip_starts, ips, user_starts, users, TOP, slots, numba.get_num_threads())
        part = pl.DataFrame({"user": np.repeat(np.arange(first, last, dtype=np.int32), most[first:last]),
                             "other": other, "shared_ips": shared}).filter(pl.col("shared_ips") > 0)
        pl.DataFrame({"user_id": ids["user_id"].gather(part["user"]), "other_id": ids["user_id"].gather(part["other"]),
                      "shared_ips": part["shared_ips"]}).write_parquet(f"{out}/{first}.parquet", compression="snappy", statistics=False)


def print_totals(out: str) -> None:
    totals = pl.scan_parquet(f"{out}/*.parquet").select(pl.len(), pl.col("shared_ips").cast(pl.Int64).sum())
    print(*totals.collect().row(0))


if __name__ == "__main__":
    (write_matches if len(sys.argv) == 3 else print_totals)(*sys.argv[1:])
