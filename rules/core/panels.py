"""The score board and the players' sheets. They are given a view and never the game, so they can leak nothing."""

from collections.abc import Iterable

from rules import catalog
from rules.catalog.schema import Objective, Technology
from rules.core import notes, units
from rules.core.views import CardView, PlayerView, View
from rules.engine.pictures import Chip, ObjectiveRow, Picture, PlayerSheet, Progress, ScoreBoard, Section, Standing
from rules.engine.state import Seat
from rules.engine.words import count, unescaped


def score_board(view: View, race: dict[str, dict[Seat, Progress]]) -> Picture:
    rows = []
    for card in view.objectives:
        objective = catalog.faces[card.face]
        assert isinstance(objective, Objective)
        progress = tuple(race[card.face][player.seat] for player in view.players)
        rows.append(ObjectiveRow(card.name, card.summary, objective.points, progress))
    players = tuple(_standing(view, player, _secrets(player)) for player in view.players)
    return Picture(_caption(view, "Scores"), panel=ScoreBoard(view.target, players, tuple(rows)))


def sheet(view: View, player: PlayerView, progress: dict[str, str]) -> Picture:
    """`progress` is the viewer's own, on their secrets."""
    held, mine = player.sheet, player.seat == view.viewer
    leaders = [card for card in player.other_cards if card.face.startswith("leaders:")]
    fragments = (Chip(count(number, f"{kind} fragment")) for kind, number in player.fragments.items())
    forces = (Chip(f"{n} {units.name(model, n)}", model) for model, n in sorted(held.units.items() if held else ()))
    secrets = (Chip(f"{card.name} {progress.get(card.face, '')}".strip()) for card in player.secrets)
    hand = held.hand if held else []
    promises = [card for card in hand if card.face.startswith(f"{notes.KIND}:")]
    unseen = {
        "secret objective": player.secret_count - len(player.secrets),
        "action card": held.action_card_count if held and not mine else 0,
        "promissory note": held.note_count if held and not mine else 0,
    }
    sections = (
        Section("Strategy cards", _chips(held.strategy_cards if held else ())),
        Section("Planets", _chips(held.planets if held else ())),
        Section("Technologies", _chips(player.technologies)),
        Section("Leaders", _chips(leaders)),
        Section("Relics", (*_chips(player.relics), *fragments)),
        Section("Other cards", _chips(card for card in player.other_cards if card not in leaders)),
        Section("Units on the board", tuple(forces)),
        Section("Captured units", tuple(Chip(words, model) for model, words in (held.captives if held else ()))),
        Section("Points", tuple(Chip(f"{amount:+} {unescaped(reason)}") for reason, amount in player.point_sources)),
        Section("In hand", tuple(Chip(count(number, noun)) for noun, number in unseen.items() if number)),
        Section("Secret objectives", tuple(secrets), private=mine),
        Section("Face down", _chips(player.face_down), private=True),
        Section("Action cards", _chips(card for card in hand if card not in promises), private=True),
        Section("Promissory notes", _chips(promises), private=True),
    )
    roles = ["Speaker"] * player.is_speaker + ["Passed"] * bool(held and held.passed)
    standing = _standing(view, player, " · ".join(roles))
    panel = PlayerSheet(standing, view.target, _figures(player), tuple(each for each in sections if each.chips))
    return Picture(_caption(view, "Your sheet" if mine else "Public sheet"), panel=panel)


def _caption(view: View, what: str) -> str:
    return " · ".join([what, view.name, *[f"round {view.round}"] * bool(view.round)])


def _standing(view: View, player: PlayerView, detail: str) -> Standing:
    return Standing(player.colour or "", player.label, player.points, detail, player.name in view.winners)


def _secrets(player: PlayerView) -> str:
    numbers = {"scored": len(player.scored_secrets), "in hand": player.secret_count}
    said = ", ".join(f"{number} {where}" for where, number in numbers.items() if number)
    return f"Secrets: {said}" if said else ""


def _figures(player: PlayerView) -> tuple[tuple[str, str], ...]:
    held = player.sheet
    if held is None:
        return ()
    return (
        *zip(("Tactic", "Fleet", "Strategy"), map(str, held.pools), strict=True),
        ("Trade goods", str(held.goods)),
        ("Commodities", f"{held.commodities}/{held.commodity_value}"),
        ("Ready resources", str(held.resources)),
        ("Ready influence", str(held.influence)),
    )


def _chips(cards: Iterable[CardView]) -> tuple[Chip, ...]:
    def chip(card: CardView) -> Chip:
        entry = catalog.faces.get(card.face)
        colour = entry.colour if isinstance(entry, Technology) else None
        return Chip(f"{card.name} ({unescaped(card.note)})" if card.note else card.name, colour or "", card.exhausted)

    return tuple(map(chip, cards))
