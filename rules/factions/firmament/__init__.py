"""The Firmament, and the Obsidian that it becomes."""

from rules.engine.discovery import import_all

import_all(__name__)
