"""Pictures. Exact comparisons use the composed image, since WebP is lossy."""

import math
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations
from typing import get_args

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from render import chart, describe, draw, geometry, legend, overlay, owners, palette, planets, strips, text, tiles
from render.galaxy import Galaxy
from render.page import compose
from render.panel import LONGEST_SIDE
from render.pen import Pen
from render.sprites import Sprite
from render.units import SILHOUETTES
from rules import catalog
from rules.catalog import schema
from rules.engine.hexes import CENTRE, Hex
from rules.engine.pictures import (
    Chart,
    Chip,
    Marker,
    ObjectiveRow,
    Picture,
    Pieces,
    PlanetView,
    PlayerSheet,
    Progress,
    ScoreBoard,
    Section,
    Standing,
    SystemView,
    Trail,
)

LODOR = PlanetView("Lodor", 3, 1)
EMPTY = SystemView("46")
MODELS = get_args(schema.Model)
OWNERS = (*palette.PLAYERS, "neutral")
FRACTURE = [number for number, facts in catalog.tiles.items() if facts.fracture]


def tile(number: str, at: Hex | None = None) -> SystemView:
    facts = catalog.tiles[number]
    printed = tuple(
        PlanetView(p.name, p.resources, p.influence, p.traits, p.specialties, bool(p.legend), p.station)
        for p in (catalog.planets[planet] for planet in facts.planets)
    )
    return SystemView(number, at, facts.name, facts.back, printed, facts.wormholes, facts.anomalies, facts.lanes)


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
    variants = [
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

    assert all_differ([replace(EMPTY, planets=(planet,)) for planet in variants])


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
    beside = [tile(number) for number, facts in catalog.tiles.items() if facts.off_board and not facts.fracture]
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
        together = list(pool.map(draw.__wrapped__, pictures * 2))

    assert together == [draw(picture) for picture in pictures] * 2


def fleet(colour: str) -> tuple[Pieces, ...]:
    """Every ship, and cargo."""
    counts, damage = (2, 1, 5, 4, 8, 3, 12, 2, 10), (1, 1, 3, 0, 0, 0, 0, 0, 0)
    return tuple(Pieces(model, colour, *numbers) for model, *numbers in zip(MODELS, counts, damage, strict=False))


def garrison(colour: str) -> tuple[Pieces, ...]:
    counts = {"infantry": 12, "mech": 2, "space-dock": 1, "pds": 2}
    return tuple(Pieces(model, colour, count, int(model == "mech")) for model, count in counts.items())


def crowded(view: SystemView) -> SystemView:
    ground = garrison("red") + garrison("black")[:2]
    return replace(
        view,
        pieces=fleet("red") + fleet("black") + fleet("neutral"),
        tokens=tuple(palette.PLAYERS),
        ingress=True,
        egress=True,
        planets=tuple(replace(planet, controller="red", pieces=ground) for planet in view.planets),
    )


CROWDS = {
    "empty": crowded(EMPTY),
    "frontier": crowded(replace(EMPTY, frontier=True)),
    "home slot": crowded(SystemView("")),
    "one planet and wormholes": crowded(tile("82B")),
    "custodians": crowded(replace(EMPTY, planets=(replace(LODOR, custodians=True),))),
    "a planet and a station": crowded(tile("109")),
    "three planets": crowded(tile("75")),
    "three at home": crowded(replace(tile("16"), home_of="Hacan", colour="black")),
    "three and a wormhole": crowded(replace(tile("76"), wormholes=("gamma",))),
    "four planets": crowded(replace(EMPTY, planets=(LODOR,) * 4)),
}


def on_map(view: SystemView) -> bytes:
    return compose(Picture("", (replace(view, hex=CENTRE),))).crop((0, 0, 1000, 290)).tobytes()


def ink(*sprites: Sprite) -> Image.Image:
    """Where the sprites fall, on an image the size of a tile of radius 200."""
    image = Image.new("RGBA", tiles.system(EMPTY, 200).size)
    for sprite in sprites:
        sprite.lay(image, Pen.on(image, 2, (image.width / 2, image.height / 2)))
    return image.getchannel("A").point(lambda alpha: 255 * (alpha > 200))


def meet(one: Image.Image, other: Image.Image) -> bool:
    return ImageChops.multiply(one, other).getbbox() is not None


def unit_strips(view: SystemView) -> list[Sprite]:
    return [sprite for sprite in overlay.sprites(view) if sprite.paint is strips.paint]


def words(legends: list[legend.Legend]) -> set[str]:
    return {words for part in legends for _, words in part.entries}


def test_everything_that_play_adds_shows_on_the_map() -> None:
    stacks = [
        *(Pieces(model, "red", 1) for model in MODELS),
        *(Pieces("mech", colour, 2) for colour in OWNERS),
        *(Pieces("mech", "red", count, damaged) for count, damaged in ((1, 1), (3, 0), (3, 1), (3, 2), (30, 0))),
    ]
    variants = [
        LODOR,
        replace(LODOR, custodians=True),
        *(replace(LODOR, markers=(Marker(kind, n),)) for kind in ("monument", "commodities") for n in (2, 13)),
        *(replace(LODOR, pieces=(stack,)) for stack in stacks[:11]),
        *(replace(LODOR, controller=colour, exhausted=spent) for colour in ("red", "blue") for spent in (False, True)),
    ]
    views = [
        EMPTY,
        replace(EMPTY, purged=("Lodor",)),
        replace(EMPTY, ingress=True),
        replace(EMPTY, egress=True),
        *(replace(EMPTY, pieces=(stack,)) for stack in stacks),
        *(replace(EMPTY, tokens=OWNERS[:count]) for count in range(1, 9)),
        *(replace(EMPTY, planets=(planet,)) for planet in variants),
    ]

    assert len({on_map(view) for view in views}) == len(views)


def test_a_close_up_shows_pieces() -> None:
    red, blue = (replace(EMPTY, pieces=fleet(colour)) for colour in ("red", "blue"))

    changed = ImageChops.difference(compose(Picture("", close_up=red)), compose(Picture("", close_up=blue)))

    assert geometry.Box(*changed.getbbox()).width > changed.width / 2


def test_models_differ_in_outline_at_a_small_size() -> None:
    shapes = {}
    for model in MODELS:
        shapes[model] = Image.new("RGB", (28, 22))
        SILHOUETTES[model].paint(Pen.on(shapes[model], 1, (14, 11)), (255, 255, 255), (255, 255, 255))

    for one, other in combinations(MODELS, 2):
        either = ImageChops.lighter(shapes[one], shapes[other]).convert("L").histogram()[255]
        only_one = ImageChops.difference(shapes[one], shapes[other]).convert("L").histogram()[255]
        assert only_one > 0.2 * either, (one, other)


def test_owners_differ_without_colour(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(palette, "PLAYERS", dict.fromkeys(OWNERS, palette.NEUTRAL))

    def drawn(paint: Callable[..., None], what: object) -> bytes:
        image = Image.new("RGB", (80, 40))
        paint(Pen.on(image, 1, (40, 20)), what)
        return image.tobytes()

    for paint in (owners.badge, owners.command_token):
        assert len({drawn(paint, colour) for colour in OWNERS}) == len(OWNERS)
    lone = (strips.Strip(colour, (Pieces("mech", colour, 1),)) for colour in OWNERS)
    assert len({drawn(strips.paint, strip) for strip in lone}) == len(OWNERS)


@pytest.mark.parametrize("case", CROWDS)
def test_a_crowd_loses_no_unit_and_stays_legible(case: str) -> None:
    view = CROWDS[case]
    sprites = unit_strips(view)

    drawn = Counter(stack for sprite in sprites for stack in sprite.arguments[0].stacks)

    assert drawn == Counter([*view.pieces, *(stack for planet in view.planets for stack in planet.pieces)])
    assert min(sprite.box.height for sprite in sprites) > 4.5


@pytest.mark.parametrize("case", CROWDS)
def test_a_crowd_covers_nothing_and_keeps_within_its_hex(case: str) -> None:
    view = CROWDS[case]
    art = tiles.system(view, 200).convert("RGB")
    tiles.label(Pen.on(art, 2, (art.width / 2, art.height / 2)), "000")
    ground = Image.new("RGB", art.size, art.getpixel((art.width // 2, art.height // 2 - 80)))
    taken = ImageChops.difference(art, ground).convert("L").point(lambda change: 255 * (change > 30))
    outside = tiles.system(view, 200).getchannel("A").point(lambda alpha: 255 * (alpha < 255))
    control = [sprite for sprite in overlay.sprites(view) if sprite.paint is planets.paint_control]

    assert not meet(ink(*control), outside)
    taken = ImageChops.lighter(ImageChops.lighter(taken, outside), ink(*control))
    for sprite in overlay.sprites(view):
        if sprite not in control:
            assert not meet(ink(sprite), taken), sprite
            taken = ImageChops.lighter(taken, ink(sprite))


@pytest.mark.parametrize("busy", [0, 1, 2])
def test_ground_units_lie_under_their_own_planet(busy: int) -> None:
    colours = ("red", "blue", "green")
    held = (replace(LODOR, pieces=garrison(colour)[: 4 if n == busy else 1]) for n, colour in enumerate(colours))
    view = replace(EMPTY, planets=tuple(held))

    for sprite in unit_strips(view):
        distances = [abs(slot.x - sprite.box.centre[0]) for slot in planets.slots(view)]
        assert colours[distances.index(min(distances))] == sprite.arguments[0].colour


def test_defenders_come_before_invaders_whatever_the_order_given() -> None:
    planet = replace(LODOR, controller="red", pieces=garrison("blue")[:2] + garrison("red"))
    one, other = (replace(EMPTY, planets=(replace(planet, pieces=planet.pieces[::step]),)) for step in (1, -1))

    assert unit_strips(one) == unit_strips(other)
    assert unit_strips(one)[0].arguments[0].colour == "red"


def test_a_tile_with_no_room_left_still_draws() -> None:
    assert opened(Picture("", close_up=crowded(replace(EMPTY, planets=(LODOR,) * 24)))).format == "WEBP"


def test_pieces_reuse_the_tile_art_and_leave_it_clean() -> None:
    plain = tile("75", CENTRE)
    busy = crowded(replace(plain, planets=tuple(replace(p, exhausted=True, custodians=True) for p in plain.planets)))
    before = on_map(plain)

    assert tiles.system(busy, 100) is tiles.system(plain, 100)
    assert on_map(busy) != before
    assert on_map(plain) == before


def test_the_legend_explains_units_only_when_there_are_some() -> None:
    names = {shape.name for shape in SILHOUETTES.values()}
    landed = replace(EMPTY, planets=(replace(LODOR, pieces=(Pieces("pds", "red", 1),)),))

    assert not names & words(legend.for_map(Picture("", (replace(EMPTY, tokens=("red",)),))))
    assert names <= words(legend.for_map(Picture("", (landed,))))
    assert names & words(legend.for_close_up(Picture("", close_up=landed))) == {"PDS"}


def test_the_key_names_the_players_and_any_neutral_units() -> None:
    key = (("red", "Hacan"), ("blue", "Sol"))
    names = {"Hacan", "Sol", "Neutral"}
    guarded = replace(EMPTY, pieces=(Pieces("cruiser", "neutral", 2),), tokens=("blue",))

    assert names & words(legend.for_map(Picture("", (EMPTY,), key=key))) == {"Hacan", "Sol"}
    assert names <= words(legend.for_map(Picture("", (guarded,), key=key)))
    assert names & words(legend.for_close_up(Picture("", close_up=guarded, key=key))) == {"Sol", "Neutral"}
    assert compose(Picture("", board(0), key=key)) != compose(Picture("", board(0), key=key[::-1]))


@pytest.mark.parametrize("rings", [0, 3, 4])
def test_the_fracture_is_a_chain_clear_of_everything_else(rings: int) -> None:
    others = (*board(rings), tile("82A"), tile("51"), tile("118"))
    galaxy = Galaxy.arrange(Picture("", (*map(tile, reversed(FRACTURE)), *others)))
    assert galaxy
    chain = {view.tile: point for view, point in galaxy.systems if view.tile in FRACTURE}
    rest = [point for view, point in galaxy.systems if view.tile not in FRACTURE]
    image = Image.new("RGB", (800, 1000))
    pen = Pen.on(image, 0.4, (400, 400))

    galaxy.paint(image, pen)

    assert min(math.dist(point, other) for point in chain.values() for other in rest) > 2 * geometry.RADIUS
    for one, other in combinations(FRACTURE, 2):
        linked = other in catalog.tiles[one].links
        assert (math.dist(chain[one], chain[other]) < 2.1 * geometry.RADIUS) == linked
        if linked:
            assert image.getpixel(pen.pixel(geometry.between(chain[one], chain[other], 0.5))) == palette.WHITE


def test_a_late_six_player_map_is_under_a_megabyte() -> None:
    systems = (*(tile(str(18 + index), Hex.at(index)) for index in range(37)), *map(tile, FRACTURE))

    assert len(draw(Picture("Round 9", tuple(map(crowded, systems))))) < 1_000_000


@pytest.mark.parametrize("number", ["16", "75", "35", "26"])
def test_markers_cover_no_other_marker_or_unit(number: str) -> None:
    markers = (Marker("commodities", 12), *(Marker("monument", n) for n in range(3)))
    view = tile(number)
    view = replace(view, planets=tuple(replace(p, markers=markers, pieces=garrison("red")[:1]) for p in view.planets))
    inks = [ink(sprite) for sprite in overlay.sprites(view)]

    assert len(inks) == 5 * len(view.planets)
    assert not any(meet(one, other) for one, other in combinations(inks, 2))


def test_a_replaced_tile_stays_in_the_fracture() -> None:
    chain = tuple(map(tile, FRACTURE))
    swapped = (*chain[:3], replace(tile("81"), replaces=FRACTURE[3]), *chain[4:])

    assert places(Picture("", board(1) + swapped)) == places(Picture("", board(1) + chain))


def test_the_last_move_shows_its_system_and_direction() -> None:
    ways = [(1, ()), (2, ()), (1, ((0, 1),)), (1, ((1, 0),)), (1, ((4, 1),))]
    drawn = {compose(Picture("", board(1), trail=Trail("red", "", *way))).tobytes() for way in ways}

    assert len(drawn) == len(ways)


ANN = Standing("red", "Ann", 3)


def test_every_fact_of_a_panel_shows() -> None:
    def scores(progress: Progress, player: Standing = ANN) -> ScoreBoard:
        return ScoreBoard(10, (player,), (ObjectiveRow("Goal", "Do it.", 1, (progress,)),))

    def sheet(chip: Chip, goods: str = "1") -> PlayerSheet:
        return PlayerSheet(ANN, 10, (("Trade goods", goods),), (Section("Cards", (chip,)),))

    panels = [
        *map(scores, (Progress(True), Progress(False), Progress(False, 1, 2), Progress(False, 2, 2))),
        *(scores(Progress(True), player) for player in (replace(ANN, points=4), replace(ANN, won=True))),
        *map(sheet, (Chip("A"), Chip("A", exhausted=True), Chip("A", "mech"), Chip("A", "biotic"))),
        sheet(Chip("A"), goods="2"),
        *(Chart(10, (1, 2), (replace(ANN, history=history),)) for history in ((0, 3), (1, 3), (1,))),
    ]

    assert len({compose(Picture("", panel=panel)).convert("L").tobytes() for panel in panels}) == len(panels)


@pytest.mark.parametrize(("players", "rounds", "target"), [(3, 2, 1), (8, 9, 10), (8, 20, 30)])
def test_level_players_do_not_hide_each_other_in_the_chart(players: int, rounds: int, target: int) -> None:
    level = (replace(ANN, history=tuple((n + seat % 2) // 4 for n in range(rounds))) for seat in range(players))

    size, lines = chart.badges(Chart(target, tuple(range(1, rounds + 1)), tuple(level)))

    spots = [spot for line in lines for spot in line]
    assert len(spots) == players * rounds
    assert min(math.dist(*pair) for pair in combinations(spots, 2)) > 0.99 * size > 9


def test_a_huge_sheet_keeps_to_discords_limits() -> None:
    picture = Picture("", panel=PlayerSheet(ANN, 10, (), (Section("Cards", (Chip("long " * 30),) * 60),)))

    assert max(compose(picture).size) <= LONGEST_SIDE
    assert 1000 < len(describe(picture)) <= 1024


def test_a_maps_alt_text_says_who_is_where() -> None:
    held = SystemView("26", CENTRE, planets=(replace(LODOR, controller="red"),), pieces=(Pieces("cruiser", "red", 2),))
    key = (("red", "Sol"),)

    assert "Sol, in red, holds 1 planet, with ships at 000." in describe(Picture("Map", (held,), key=key))
    assert (
        describe(Picture("Lodor", close_up=held, key=key)) == "Lodor. In space: Sol Cruiser x2. Lodor 3/1, held by Sol."
    )
