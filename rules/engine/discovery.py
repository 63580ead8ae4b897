"""Loads a package of cards, so that adding one takes only a new file."""

from importlib import import_module
from pkgutil import iter_modules


def import_all(package: str) -> None:
    for module in iter_modules(import_module(package).__path__):
        import_module(f"{package}.{module.name}")
