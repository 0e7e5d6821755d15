"""Training. `loop.py` has the loop itself, and `train.py` decides when it stops."""
