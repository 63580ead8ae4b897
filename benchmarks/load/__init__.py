"""One bot under load. Run with `python -m benchmarks.load`."""
