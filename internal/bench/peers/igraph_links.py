"""Writes a seeded random radio network of mean degree 12 as an edge list. Usage: NODES FILE"""
import math
import random
import sys

import igraph

nodes = int(sys.argv[1])
random.seed(77)
graph = igraph.Graph.GRG(nodes, math.sqrt(12 / (math.pi * nodes)))
graph.delete_vertices(graph.vs.select(_degree=0))  # an edge list cannot name them
graph.write_edgelist(sys.argv[2])
