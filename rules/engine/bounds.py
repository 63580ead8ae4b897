"""How much one person, server or game may ask of the bot. Each bound is far above real use."""

LONGEST_TEXT = 400  # characters in a typed option or answer
LONGEST_MAP = 4000  # ten rings, with quotes and commas

BURST = 1000  # commands and clicks that one person may make at once
REGAINED_A_SECOND = 2
MOST_OPEN_GAMES = 1000  # in one server

# An edit may not take a game beyond these.
MOST_UNITS = 1500
MOST_GOODS = 999  # of one player, and as many commodities
MOST_POINT_ENTRIES = 500
MOST_LASTING_EFFECTS = 200
MOST_EXTRA_ACTIONS = 10  # still to be taken

# One side of a battle whose odds are worked out.
MOST_IN_BATTLE = 50
MOST_SUSTAINS = 16  # these multiply the work
