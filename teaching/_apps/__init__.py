"""What stands behind the commands. No lesson is in here."""
