"""One move from end to end: lock, load, apply, save, queue."""
