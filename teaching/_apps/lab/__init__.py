"""A local page on which the package's own code runs. Read server.py, pages.py, then views/.

Python draws everything. The page's script only sends the controls and swaps in what comes back.
"""
