"""The L1Z1X Mindnet."""

from rules.engine.discovery import import_all

import_all(__name__)
