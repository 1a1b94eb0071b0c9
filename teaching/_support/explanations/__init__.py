"""One message worked through, for each model. Start with message.py."""
