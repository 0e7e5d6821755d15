"""What no chapter teaches: checks on input, stacks, fast kernels, and files."""
