"""Finds the least mean hops in an edge list's largest component. Only closeness itself is timed."""
import json
import sys
import time

import igraph

graph = igraph.Graph.Read_Edgelist(sys.argv[1], directed=False).connected_components().giant()
start = time.process_time()
closeness = graph.closeness()
cpu = time.process_time() - start
print(json.dumps({"least_mean_hops": 1 / max(closeness), "cpu_s": cpu}))
