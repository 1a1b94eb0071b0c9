"""What the commands share: the console (console.py), options, and running an experiment."""
