"""What comes back: whose files they are, and what is in each notebook."""
