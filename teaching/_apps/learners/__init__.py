"""A learner's own code.

1. The exercises: table.py and skeleton.py.
2. Putting a learner's functions in the package's place: loading.py and swap.py.
3. Running them: runner.py starts child.py, which keeps to limits.py and printing.py. blame.py finds
   the line at fault, and equality.py says whether an answer is right.
4. The option --solution: solution.py and section.py.
"""
