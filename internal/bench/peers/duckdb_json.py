"""Reads from a JSON log what a replay needs of each line: its time, its duration
and its client. Python's start is not timed. Usage: FILE TIME DURATION CLIENT"""
import json
import sys
import time

import duckdb

path, stamp, duration, client = sys.argv[1:]
connection = duckdb.connect(config={"autoinstall_known_extensions": False})
wall, cpu = time.perf_counter(), time.process_time()
requests, mean, _, _ = connection.execute(
    f"SELECT count(*), avg({duration}::DOUBLE), min({stamp}::DOUBLE), max({client}) FROM read_json(?)", [path]
).fetchone()
print(json.dumps({
    "requests": requests, "mean_s": mean, "wall_s": time.perf_counter() - wall, "cpu_s": time.process_time() - cpu,
}))
