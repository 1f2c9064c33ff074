"""Reads a GML file, and finds the links that guard it against the loss of a link. It times the finding alone."""
import json
import sys
import time

import networkx

graph = networkx.read_gml(sys.argv[1], label="id")
start = time.process_time_ns()
links = list(networkx.k_edge_augmentation(graph, 2))
print(json.dumps({"links": len(links), "cpu_ns": time.process_time_ns() - start}))
