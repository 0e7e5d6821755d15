"""What is handed out, and to whom."""
