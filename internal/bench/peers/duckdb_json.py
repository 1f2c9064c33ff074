"""Reads from a JSON log what a replay needs of each line: its arrival, its duration
and its client, in order of arrival. Python's start is not timed. Usage: FILE END DURATION CLIENT"""
import json
import sys
import time

import duckdb

path, stamp, duration, client = sys.argv[1:]
connection = duckdb.connect(config={"autoinstall_known_extensions": False})
wall, cpu = time.perf_counter(), time.process_time()
connection.execute(
    f"CREATE TABLE trace AS SELECT {stamp}::DOUBLE - {duration}::DOUBLE AS arrival, {duration}::DOUBLE AS took, "
    f"{client} AS client FROM read_json(?) ORDER BY arrival", [path])
requests, mean = connection.execute("SELECT count(*), avg(took) FROM trace").fetchone()
print(json.dumps({
    "requests": requests, "mean_s": mean, "wall_s": time.perf_counter() - wall, "cpu_s": time.process_time() - cpu,
}))
