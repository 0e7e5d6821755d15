"""What a homework notebook calls. Notebooks that were handed out import it by this name."""
