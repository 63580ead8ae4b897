"""The strategy cards, one a file."""

from rules.engine.discovery import import_all

import_all(__name__)
