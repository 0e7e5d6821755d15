"""The layers that networks are built from. `annlab/layer.py` says what they have in common."""
