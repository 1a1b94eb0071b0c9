"""Reading, saving, explaining and drawing, for the commands. No lesson is in here."""
