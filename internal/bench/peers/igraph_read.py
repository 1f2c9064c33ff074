"""Reads a GraphML or GML file, and measures nothing. Python's own start is not timed."""
import json
import sys
import time

import igraph

start = time.process_time()
graph = igraph.Graph.Read(sys.argv[1])
print(json.dumps({"nodes": graph.vcount(), "links": graph.ecount(), "cpu_s": time.process_time() - start}))
