"""Upkeep of the manual. It is not shipped."""
