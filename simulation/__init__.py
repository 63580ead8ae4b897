"""Whole games between seeded players, to find faults in the rules and to measure them."""
