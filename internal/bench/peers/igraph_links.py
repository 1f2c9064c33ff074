"""Writes a seeded random radio network of mean degree 12. Usage: NODES FILE

The extension chooses an edge list (.txt), one with weights (.edges), positions (.tsv), GML or Pajek.
"""
import math
import random
import sys

import igraph

nodes, name = int(sys.argv[1]), sys.argv[2]
random.seed(77)
graph = igraph.Graph.GRG(nodes, math.sqrt(12 / (math.pi * nodes)))
graph.delete_vertices(graph.vs.select(_degree=0))  # an edge list cannot name them
if name.endswith(".txt"):
    graph.write_edgelist(name)
elif name.endswith(".edges"):
    with open(name, "w") as out:
        out.writelines(f"{a} {b} {random.random():.3f}\n" for a, b in graph.get_edgelist())
elif name.endswith(".tsv"):
    side = math.sqrt(nodes)  # a node to each unit of area
    with open(name, "w") as out:
        out.writelines(f"{v.index}\t{side * v['x']:.3f}\t{side * v['y']:.3f}\n" for v in graph.vs)
else:
    graph.write(name)
