"""Pictures. Exact comparisons use the composed image, since WebP is lossy."""

import math
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations
from typing import get_args

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from render import draw, geometry, palette, text, tiles
from render.galaxy import Galaxy
from render.page import LONGEST_SIDE, compose
from rules import catalog
from rules.catalog import schema
from rules.engine.hexes import CENTRE, Hex
from rules.engine.pictures import Picture, PlanetView, SystemView

LODOR = PlanetView("Lodor", 3, 1)
EMPTY = SystemView("46")


def tile(number: str, at: Hex | None = None) -> SystemView:
    facts = catalog.tiles[number]
    planets = tuple(
        PlanetView(p.name, p.resources, p.influence, p.traits, p.specialties, bool(p.legend), p.station)
        for p in (catalog.planets[planet] for planet in facts.planets)
    )
    return SystemView(number, at, facts.name, facts.back, planets, facts.wormholes, facts.anomalies, facts.lanes)


def board(rings: int) -> tuple[SystemView, ...]:
    return tuple(replace(EMPTY, hex=Hex.at(index)) for index in range(3 * rings * (rings + 1) + 1))


def opened(picture: Picture) -> Image.Image:
    return Image.open(BytesIO(draw(picture)))


def all_differ(views: list[SystemView]) -> bool:
    return len({tiles.system(view, 100).tobytes() for view in views}) == len(views)


def places(picture: Picture) -> list[geometry.Point]:
    galaxy = Galaxy.arrange(picture)
    assert galaxy
    return [point for _, point in galaxy.systems]


def test_a_six_player_map_is_a_small_webp() -> None:
    systems = tuple(tile(str(18 + index), Hex.at(index)) for index in range(37))

    data = draw(Picture("Round 1", systems))

    image = Image.open(BytesIO(data))
    assert image.format == "WEBP"
    assert 1500 < image.width < image.height <= LONGEST_SIDE
    assert len(data) < 600_000


def test_every_catalogue_tile_draws_and_looks_like_no_other() -> None:
    assert all_differ([tile(number) for number in catalog.tiles])


def test_every_feature_of_a_system_shows() -> None:
    wormholes, anomalies = get_args(schema.Wormhole), get_args(schema.Anomaly)

    assert all_differ(
        [
            EMPTY,
            replace(EMPTY, tile=""),
            replace(EMPTY, frontier=True),
            replace(EMPTY, name="Creuss Gate"),
            replace(EMPTY, home_of="Sol"),
            *(replace(EMPTY, home_of="Sol", colour=colour) for colour in palette.PLAYERS),
            *(replace(EMPTY, wormholes=(name,)) for name in wormholes),
            *(replace(EMPTY, planets=(LODOR,) * 3, wormholes=some) for some in combinations(wormholes, 3)),
            *(replace(EMPTY, anomalies=some) for count in (1, 2) for some in combinations(anomalies, count)),
        ]
    )


def test_every_feature_of_a_planet_shows() -> None:
    traits = get_args(schema.Trait)
    planets = [
        LODOR,
        replace(LODOR, name="Quann"),
        replace(LODOR, resources=4),
        replace(LODOR, influence=4),
        replace(LODOR, legendary=True),
        replace(LODOR, station=True),
        *(replace(LODOR, attachments=("Dyson Sphere",) * count) for count in (1, 2)),
        *(replace(LODOR, traits=some) for count in (1, 2, 3) for some in combinations(traits, count)),
        *(replace(LODOR, specialties=(name,) * count) for name in get_args(schema.Colour) for count in (1, 2)),
    ]

    assert all_differ([replace(EMPTY, planets=(planet,)) for planet in planets])


def test_traits_differ_in_shape_as_well_as_colour() -> None:
    views = [replace(EMPTY, planets=(replace(LODOR, traits=(name,)),)) for name in get_args(schema.Trait)]

    white_parts = [tiles.system(view, 160).convert("L").point(lambda light: 255 * (light > 235)) for view in views]

    for one, other in combinations(white_parts, 2):
        assert ImageChops.difference(one, other).histogram()[255] > 40


@pytest.mark.parametrize("lane", [(0, 3), (1, 5), (2, 4), (0, 1)])
def test_a_hyperlane_reaches_its_two_edges_and_no_other(lane: tuple[int, int]) -> None:
    art = tiles.system(SystemView("83A", lanes=(lane,)), 100)

    def is_lit(edge: int) -> bool:
        x, y = geometry.polar(80, 60 * edge)
        return art.getpixel((round(art.width / 2 + x), round(art.height / 2 + y))) == (*palette.LANE, 255)

    assert tuple(edge for edge in range(6) if is_lit(edge)) == lane


@pytest.mark.parametrize("count", [1, 2, 3, 4])
@pytest.mark.parametrize("wormholes", [(), ("alpha",), ("alpha", "beta", "gamma")])
def test_a_crowded_tile_keeps_room_for_pieces(count: int, wormholes: tuple[str, ...]) -> None:
    planet = PlanetView("The Watchtower", 12, 10, ("cultural",), ("biotic",) * 3, True, False, ("Dyson Sphere",))
    art = tiles.system(SystemView("75", planets=(planet,) * count, wormholes=wormholes, name="Somewhere"), 100)

    for band in (geometry.SHIP_BAND, geometry.GROUND_BAND):
        left, top = art.width // 2 + band.left, art.height // 2 + band.top
        assert len(art.crop((left, top, left + band.width, top + band.height)).getcolors(10_000)) == 1


@pytest.mark.parametrize("change", ["frontier", "space", "mark"])
@pytest.mark.parametrize("at", [Hex(1, -1), Hex(-1, 0)])
def test_a_change_shows_at_its_own_hex_only(change: str, at: Hex) -> None:
    others = tuple(view for view in board(2) if view.hex != at)
    before = Picture("", others if change == "space" else board(2))
    after = {
        "frontier": Picture("", (*others, replace(EMPTY, hex=at, frontier=True))),
        "space": replace(before, spaces=(at,)),
        "mark": replace(before, marked=(at,)),
    }[change]

    image = compose(before)
    left, top, right, bottom = ImageChops.difference(image, compose(after)).getbbox()

    # Leaving out the centre tile finds the map's origin and scale, whatever the page's layout.
    without_centre = replace(before, systems=before.systems[1:])
    hole = geometry.Box(*ImageChops.difference(image, compose(without_centre)).getbbox())
    radius = hole.width / 2
    x = hole.left + radius + 1.5 * radius * at.q
    y = hole.top + hole.height / 2 + math.sqrt(3) * radius * (at.r + at.q / 2)
    assert x - 1.15 * radius < left < x < right < x + 1.15 * radius
    assert y - radius < top < y < bottom < y + radius


def test_spaces_are_numbered_in_the_order_given() -> None:
    spaces = (Hex(0, -2), Hex(2, 0))
    picture = Picture("", board(1), spaces=spaces)

    assert compose(picture) != compose(replace(picture, spaces=spaces[::-1]))


def test_a_tile_shows_its_position() -> None:
    here, there = (replace(EMPTY, hex=Hex.at(index)) for index in (1, 2))

    assert compose(Picture("", (here,))) != compose(Picture("", (there,)))
    assert compose(Picture("", close_up=here)) != compose(Picture("", close_up=there))


@pytest.mark.parametrize("far", [Hex(0, -40), Hex(40, -20), Hex(-25, 0), Hex(9000, 9000)])
def test_a_map_that_sprawls_stays_within_bounds(far: Hex) -> None:
    picture = Picture("Far " * 200, (*board(1), tile("82B")), close_up=tile("75"), spaces=(far,))

    assert max(compose(picture).size) <= LONGEST_SIDE


def test_a_huge_map_is_scaled_down_and_not_cut_off() -> None:
    image = compose(Picture("", board(12)))

    left, top, right, bottom = ImageChops.difference(image, Image.new("RGB", image.size, palette.BACKGROUND)).getbbox()

    assert 2000 < max(image.size) <= LONGEST_SIDE
    assert 0 < left < 0.05 * image.width < 0.95 * image.width < right < image.width
    assert 0 < top < bottom < image.height


def test_off_board_systems_use_the_empty_corners() -> None:
    plain = Picture("", board(3))
    picture = replace(plain, systems=(*plain.systems, tile("82A"), tile("51"), tile("118")))

    assert geometry.bounds(places(picture)) == pytest.approx(geometry.bounds(places(plain)))
    assert compose(picture) != compose(plain)


@pytest.mark.parametrize("rings", [0, 1, 3, 4])
def test_off_board_systems_touch_nothing(rings: int) -> None:
    beside = [tile(number) for number, facts in catalog.tiles.items() if facts.off_board]
    space = Hex(-3, -1)  # in a corner that would otherwise be used

    points = places(Picture("", (*board(rings), *beside), spaces=(space,)))

    assert len(points) == len(board(rings)) + len(beside)
    for point in points[-len(beside) :]:
        distances = sorted(math.dist(point, other) for other in (*points, geometry.centre(space)))
        assert distances[1] > 2 * geometry.RADIUS


def test_a_close_up_is_large_alone_and_with_the_galaxy() -> None:
    for systems, share in (((), 0.9), (board(3), 0.5)):
        red, blue = (compose(Picture("", systems, replace(EMPTY, colour=colour))) for colour in ("red", "blue"))

        left, _, right, _ = ImageChops.difference(red, blue).getbbox()

        assert right - left > share * red.width


@pytest.mark.parametrize(
    "picture",
    [Picture(""), Picture("No map yet"), Picture("", spaces=(CENTRE,)), Picture("", (tile("82A"), tile("51")))],
)
def test_a_picture_with_no_board_still_draws(picture: Picture) -> None:
    assert opened(picture).format == "WEBP"


@pytest.mark.parametrize(
    ("written", "drawn"),
    [
        ("Zoë — 2×3", "Zoe - 2x3"),
        ("α → β", "alpha -> beta"),
        ("Go 🚀\nnow", "Go now"),
        ("银河", "??"),
        ("a · b…", "a · b…"),
    ],
)
def test_text_is_respelt_for_the_font(written: str, drawn: str) -> None:
    assert text.printable(written) == drawn
    assert compose(Picture(written)) == compose(Picture(drawn)) != compose(Picture("Other"))


def test_a_missing_glyph_never_shows() -> None:
    font = text.font(20)
    missing = bytes(font.getmask("\uffff"))

    survivors = set(text.printable("".join(map(chr, range(0x3000)))))

    assert [char for char in survivors if bytes(font.getmask(char)) == missing] == []


@pytest.mark.parametrize("caption", ["word " * 300, "W" * 300])
def test_a_long_caption_is_cut_to_fit(caption: str) -> None:
    lines = text.wrap(caption, 30, 900, most=3)

    assert len(lines) <= 3
    assert lines[-1].endswith("…")
    assert all(text.measure(line, 30) <= 900 for line in lines)


def test_tile_art_is_reused_wherever_the_tile_lies_but_not_kept_for_ever() -> None:
    art = tiles.system(tile("26", Hex(0, 1)), 20)
    assert tiles.system(tile("26", Hex(2, 0)), 20) is art

    for number in range(300):
        tiles.system(SystemView(str(number)), 4)

    assert tiles.system(tile("26", Hex(0, 1)), 20) is not art


def test_threads_draw_the_same_pictures_as_one_would() -> None:
    pictures = [
        Picture(f"Game {game}", tuple(tile(str(60 + game + index), Hex.at(index)) for index in range(3)))
        for game in range(4)
    ]

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(draw, pictures * 2))

    assert together == [draw(picture) for picture in pictures] * 2
