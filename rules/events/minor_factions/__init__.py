"""Minor Factions: the homes of absent factions lie between the players', each with an alliance card to win."""

from rules.engine.discovery import import_all

import_all(__name__)
