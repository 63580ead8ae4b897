"""Agendas, by family. `outcomes` is what they share."""

from rules.engine.discovery import import_all

import_all(__name__)
