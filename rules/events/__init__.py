"""The Galactic Events, one file or package each."""

from rules.engine.discovery import import_all

import_all(__name__)
