"""Running students' code where it can do no harm, and judging what it returns."""
