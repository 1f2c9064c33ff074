"""The run that queueRows times, in SimPy: two Poisson classes under the paper's
priority, one worker, exponential service, and wait percentiles. Usage: SECONDS"""
import json
import random
import statistics
import sys
import time

import simpy

LEVEL_WEIGHT, WAIT_WEIGHT = 0.6, 0.05


def request(env, worker, level, waits):
    arrived = env.now
    # Waiting raises all priorities alike, so the order is fixed on arrival.
    with worker.request(priority=WAIT_WEIGHT * arrived - LEVEL_WEIGHT * level) as turn:
        yield turn
        waits.append(env.now - arrived)
        yield env.timeout(random.expovariate(1 / 10))


def arrivals(env, worker, level, rate, waits):
    while True:
        yield env.timeout(random.expovariate(rate / 1000))
        env.process(request(env, worker, level, waits))


random.seed(77)
start = time.process_time()
env = simpy.Environment()
worker = simpy.PriorityResource(env)
high, low = [], []
env.process(arrivals(env, worker, 1, 30, high))
env.process(arrivals(env, worker, 0, 40, low))
env.run(until=1000 * float(sys.argv[1]))
p99 = [statistics.quantiles(waits, n=100)[98] for waits in (high, low)]
cpu = time.process_time() - start
print(json.dumps({"requests": len(high) + len(low), "mean_ms": statistics.fmean(high + low), "p99_ms": p99, "cpu_s": cpu}))
