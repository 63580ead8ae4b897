"""Exploration cards, by family."""

from rules.engine.discovery import import_all

import_all(__name__)
