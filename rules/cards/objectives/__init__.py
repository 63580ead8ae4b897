"""Objectives, by what they ask for."""

from rules.engine.discovery import import_all

import_all(__name__)
