"""What a picture shows, in words, for those who cannot see it. It is made from the same data as the picture."""

from collections.abc import Iterator

from render.units import SILHOUETTES
from rules.engine.pictures import Chart, Picture, Pieces, PlayerSheet, ScoreBoard, Standing, SystemView
from rules.engine.words import count, listed, shorten

MOST = 1024  # characters, as Discord allows


def describe(picture: Picture) -> str:
    """What matters most comes first, since the end may be cut."""
    match picture.panel:
        case ScoreBoard() as board:
            parts = _score_board(board)
        case PlayerSheet() as sheet:
            parts = _sheet(sheet)
        case Chart() as chart:
            parts = _chart(chart)
        case None:
            parts = _map(picture)
    return shorten(" ".join(f"{part.rstrip('.')}." for part in (picture.caption, *parts) if part), MOST)


def _score(player: Standing) -> str:
    return f"{player.name} {count(player.points, 'point')}{', the winner' * player.won}"


def _score_board(board: ScoreBoard) -> Iterator[str]:
    yield f"First to {board.target}: {'; '.join(map(_score, board.players))}"
    for objective in reversed(board.objectives):
        pairs = list(zip(board.players, objective.progress, strict=True))
        scored = listed(player.name for player, progress in pairs if progress.scored)
        met = listed(player.name for player, progress in pairs if 0 < progress.needs <= progress.has)
        yield f"{objective.name}: scored by {scored or 'nobody'}{f'; met by {met}' if met else ''}"


def _sheet(sheet: PlayerSheet) -> Iterator[str]:
    yield _score(sheet.player)
    yield sheet.player.detail
    yield ", ".join(f"{name} {value}" for name, value in sheet.figures)
    for section in sorted(sheet.sections, key=lambda section: not section.private):
        yield f"{section.title}: {', '.join(chip.words + ' (exhausted)' * chip.exhausted for chip in section.chips)}"


def _chart(chart: Chart) -> Iterator[str]:
    if chart.rounds[1:]:
        yield f"A chart of points after each round from {chart.rounds[0]} to {chart.rounds[-1]}"
    for player in chart.players:
        yield _score(player) + f": {', '.join(map(str, player.history))}" * bool(player.history)


def _map(picture: Picture) -> Iterator[str]:
    names, systems = dict(picture.key), picture.systems
    if picture.close_up:
        yield from _system(picture.close_up, names)
    if systems:
        yield f"A map of {count(sum(not view.lanes for view in systems), 'system')}"
    if picture.trail:
        yield picture.trail.words
    if picture.marked:
        yield f"Marked: {', '.join(hex.label for hex in picture.marked)}"
    if picture.spaces:
        yield "Spaces: " + ", ".join(f"{number} at {hex.label}" for number, hex in enumerate(picture.spaces, 1))
    for colour, name in picture.key if systems else ():
        held = sum(planet.controller == colour for view in systems for planet in view.planets)
        fleets = [_where(view) for view in systems if any(stack.colour == colour for stack in view.pieces)]
        yield f"{name}, in {colour}, holds {count(held, 'planet')}" + f", with ships at {listed(fleets)}" * bool(fleets)


def _where(view: SystemView) -> str:
    return view.hex.label if view.hex else view.name or next((p.name for p in view.planets), f"tile {view.tile}")


def _system(view: SystemView, names: dict[str, str]) -> Iterator[str]:
    def forces(pieces: tuple[Pieces, ...]) -> str:
        return ", ".join(
            f"{names.get(stack.colour, stack.colour)} {SILHOUETTES[stack.model].name} x{stack.count}"
            + f" ({stack.damaged} damaged)" * bool(stack.damaged)
            + f" ({stack.galvanized} galvanized)" * bool(stack.galvanized)
            for stack in pieces
        )

    features = [name.replace("-", " ") for name in view.anomalies]
    features += [f"{name} wormhole" + " (blocked)" * (name in view.blocked) for name in view.wormholes]
    features += view.signs
    features += ["hyperlanes"] * bool(view.lanes) + ["frontier token"] * view.frontier
    yield f"Tile {view.tile}: {listed(features)}" if features else ""
    yield f"In space: {forces(view.pieces)}" if view.pieces else ""
    for planet in view.planets:
        facts = [f"{planet.name} {planet.resources}/{planet.influence}", *planet.traits, *planet.specialties]
        facts += [f"held by {names.get(planet.controller, planet.controller)}"] * bool(planet.controller)
        facts += [
            "a sleeper"
            if each.kind == "sleeper"
            else f"{'a monument on ' * (each.kind == 'monument')}{count(each.count, 'commodity', 'commodities')}"
            for each in planet.markers
        ]
        yield ", ".join(filter(None, [*facts, forces(planet.pieces)]))
    yield f"Command tokens: {listed(names.get(colour, colour) for colour in view.tokens)}" if view.tokens else ""
