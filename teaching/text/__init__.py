"""From a message to numbers. Read tokenisers.py, porter.py, then vectors.py."""
