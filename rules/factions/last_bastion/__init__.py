"""Last Bastion, and the galvanize tokens that it hands out. The core gives a galvanized unit its extra die."""

from rules.engine.discovery import import_all

import_all(__name__)
