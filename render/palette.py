"""Colours. None carries a meaning alone: each comes with a shape, a letter or a name."""

Colour = tuple[int, ...]  # RGB or RGBA

BACKGROUND = (8, 10, 18)
INK = (12, 14, 22)
WHITE = (245, 247, 252)
MUTED = (158, 168, 192)

TILE = (25, 31, 52)
TILE_EDGE = (96, 110, 150)
HOME_TILE = (22, 42, 44)
LANE_TILE = (14, 18, 32)
LANE = (130, 205, 255)
ANOMALY_EDGE = (226, 72, 66)
SPACE = (255, 222, 110)
MARK = (150, 255, 245)
FRACTURE = (196, 150, 255)
FRACTURE_TILE = (38, 24, 58)
CHIP = (40, 49, 78)
PRIVATE = (66, 42, 100)
DAMAGE = (214, 24, 24)
GALVANIZED = (255, 214, 92)

RESOURCES = (255, 214, 74)
INFLUENCE = (160, 216, 255)
COMMODITY = (198, 206, 214)
LEGENDARY = (255, 196, 60)
PLAIN_PLANET = (118, 112, 126)
STATION = (70, 82, 104)

TRAITS = {"cultural": (50, 108, 204), "hazardous": (194, 58, 50), "industrial": (40, 138, 76)}
SPECIALTIES = {
    "biotic": (96, 220, 120),
    "cybernetic": (250, 226, 80),
    "propulsion": (104, 176, 255),
    "warfare": (255, 116, 104),
}
WORMHOLES = {
    "alpha": (255, 152, 54),
    "beta": (100, 222, 130),
    "gamma": (238, 126, 232),
    "delta": (112, 180, 255),
    "epsilon": (255, 112, 124),
}
PLAYERS = {
    "red": (222, 44, 48),
    "blue": (44, 110, 240),
    "green": (36, 176, 80),
    "yellow": (250, 220, 44),
    "purple": (146, 72, 222),
    "black": (0, 0, 0),
    "orange": (255, 140, 26),
    "pink": (255, 134, 200),
}
NO_PLAYER = (132, 142, 160)
NEUTRAL = (176, 182, 192)


def ink_on(colour: Colour) -> Colour:
    """Dark or light lettering, whichever shows better on this colour."""
    red, green, blue = colour[:3]
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 135 else WHITE
