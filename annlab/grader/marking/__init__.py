"""The marking page, and the marks that it and assistants give."""
