"""Label a message as its closest match. Read similarity.py, search.py, then model.py."""

from teaching.nearest_neighbour.model import NearestNeighbour

__all__ = ["NearestNeighbour"]
