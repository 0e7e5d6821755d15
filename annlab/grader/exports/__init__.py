"""An assignment in the forms that Gradescope and nbgrader take."""
