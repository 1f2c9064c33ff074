"""Loads an edge list and finds its clustering and eigenvector. Python's own start is not timed."""
import json
import sys
import time
import warnings

import igraph

warnings.simplefilter("ignore")
start = time.process_time()
graph = igraph.Graph.Read_Edgelist(sys.argv[1], directed=False)
clustering = graph.transitivity_local_undirected(mode="zero")
graph.eigenvector_centrality()
cpu = time.process_time() - start
print(json.dumps({"links": graph.ecount(), "average_clustering": sum(clustering) / len(clustering), "cpu_s": cpu}))
