"""Void Tether: tokens that cut a border for everyone but their owner."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core import adjacency, bookkeeping, facts, galaxy, notices, planets
from rules.core.effects import passage, targets
from rules.core.tactical import joint
from rules.core.tactical.joint import Activation
from rules.engine.abilities import Use
from rules.engine.hexes import Hex
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.pictures import Barrier
from rules.engine.prompts import BACK, Option, Prompt, player_options
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Memory, Picks, Seat, SystemId
from rules.engine.steps import Question, Steps
from rules.engine.words import listed

TOKENS = 2
NEW = Option("new", "A new token")
Border = tuple[Hex, Hex]

tether = Rule("breakthroughs", "void-tether")
leave = Rule(CORE, "void-tether-leave", name=tether.name)  # to ignore the tethers for one action


class Tethers(Memory, tag="void_tethers"):
    borders: list[Border] = []
    welcome: list[Seat] = []  # those who may ignore them until further notice


def _id(border: Border) -> str:
    return "/".join(sorted(hex.label for hex in border))


def _words(border: Border) -> str:
    return f"between {_id(border).replace('/', ' and ')}"


@tether.modifies(adjacency.SEVERED, Layer.ADD)
def cut_the_borders(game: Game, source: Source, seat: Seat | None) -> tuple[tuple[SystemId, SystemId], ...] | None:
    laid = game.recall(Tethers)
    if not laid.borders or seat is None or source.owner is None or not facts.is_opponent(game, source.owner, seat):
        return None
    if seat in laid.welcome or Lasting(leave.face, seat, joint.FRAME) in game.lasting:
        return None
    tiles = galaxy.by_hex(game)
    return tuple((tiles[one].id, tiles[other].id) for one, other in laid.borders if one in tiles and other in tiles)


def _open_borders(game: Game, id: SystemId) -> dict[str, Border]:
    here, tiles = game.systems[id].hex if id in game.systems else None, galaxy.by_hex(game)
    if here is None:
        return {}
    taken = set(map(_id, game.recall(Tethers).borders))
    beside = ((here, hex) for hex in here.neighbours() if hex in tiles and not galaxy.is_hyperlane(tiles[hex]))
    return {_id(border): border for border in beside if _id(border) not in taken}


def _border_prompt(game: Game, system: SystemId) -> Prompt:
    options = [
        Option(id, f"Tether {_words(border)}", aliases=(border[1].label,))
        for id, border in _open_borders(game, system).items()
    ]
    return Prompt(f"With **{tether.name}** you may cut one of its borders for the other players.", options)


def _is_near_own(game: Game, use: Use) -> bool:
    activation = Activation.of(game, use.trigger)
    if activation.seat != use.seat or activation.system not in game.systems:
        return False
    near = {activation.system, *adjacency.adjacent(game, activation.system, use.seat)}
    return not near.isdisjoint(adjacency.presence(game, use.seat))


@tether.reaction(
    Timing.WHEN,
    Activation,
    tether.name,
    when=_is_near_own,
    targets=lambda game, use: _border_prompt(game, Activation.of(game, use.trigger).system),
    says=lambda game, use: "",
)
def cut_a_border(game: Game, use: Use) -> Steps:
    border = _open_borders(game, Activation.of(game, use.trigger).system).get(use.target)
    return [LayTether(use.seat, border)] if border else []


class LayTether(Question, tag="lay_void_tether"):
    doing = "place a void tether"
    needed = True

    border: Border

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        laid = game.recall(Tethers).borders
        options = [*[NEW] * (len(laid) < TOKENS), *_laid_options(game)]
        return Prompt(f"Which token goes {_words(self.border)}?", options, "tether", suggested=[options[0].id])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        laid = game.memory(Tethers)
        old = [border for border in laid.borders if _id(border) == picks[0]]
        laid.borders = [*(border for border in laid.borders if border not in old), self.border]
        game.recheck()
        was = f", taking the one {_words(old[0])}" if old else ""
        game.tell(f"{game.name(seat)} places a **void tether** {_words(self.border)}{was}.")
        return []


def _laid_options(game: Game) -> list[Option]:
    laid = game.recall(Tethers).borders
    return [Option(_id(each), f"The one {_words(each)}", aliases=tuple(hex.label for hex in each)) for each in laid]


def _leave(game: Game, use: Use) -> Lasting:
    return Lasting(leave.face, Activation.of(game, use.trigger).seat, joint.FRAME)


def _is_in_the_way(game: Game, use: Use) -> bool:
    activation = Activation.of(game, use.trigger)
    return bool(adjacency.SEVERED(game, activation.seat)) and passage.would_help(game, activation, _leave(game, use))


@tether.reaction(
    Timing.AFTER,
    Activation,
    tether.name,
    "allow",
    when=_is_in_the_way,
    targets=passage.offer("Let them cross your void tethers"),
)
def allow_for_this_action(game: Game, use: Use) -> None:
    game.lasting.append(effect := _leave(game, use))
    game.tell(f"{game.name(effect.owner or 0)} ignores the void tethers in this action.")


def _has_tethers(game: Game, use: Use) -> bool:
    return bool(game.recall(Tethers).borders)


def _guests(game: Game, use: Use) -> Prompt:
    welcome = game.recall(Tethers).welcome
    options = [
        replace(each, detail="Withdraw your leave" if int(each.id) in welcome else "Give leave")
        for each in player_options(game, targets.opponents(game, use.seat))
    ]
    return Prompt("Who gets, or loses, leave to ignore your void tethers?", options, "player", confirm=True)


@tether.action(
    f"{tether.name}: give or withdraw leave",
    anytime=True,
    when=_has_tethers,
    targets=_guests,
    says=lambda game, use: "",
)
def allow_until_further_notice(game: Game, use: Use) -> None:
    laid, guest = game.memory(Tethers), int(use.target)
    laid.welcome = sorted({*laid.welcome} ^ {guest})
    game.recheck()
    lets = "lets" if guest in laid.welcome else "no longer lets"
    game.tell(f"{game.name(use.seat)} {lets} {game.name(guest)} ignore their void tethers.")


@bookkeeping.action(
    tether,
    "Correction: take a void tether off",
    "remove",
    when=_has_tethers,
    targets=lambda game, use: Prompt("Which tether comes off?", _laid_options(game), "tether", confirm=True),
)
def remove_by_hand(game: Game, use: Use) -> None:
    laid = game.memory(Tethers)
    laid.borders = [border for border in laid.borders if _id(border) != use.target]
    game.tell(f"{game.name(use.seat)} takes off the void tether between {use.target.replace('/', ' and ')}, by hand.")


def _any_system(game: Game, use: Use) -> Prompt:
    among = (system for system in galaxy.systems(game) if system.hex is not None)
    return targets.system(game, "On a border of which system?", among, "There is no map.")


@bookkeeping.action(
    tether, "Correction: place a void tether", "place", when=lambda game, use: not game.companion, targets=_any_system
)
def place_by_hand(game: Game, use: Use) -> Steps:
    return [ChooseBorder(use.seat, use.target)]


class ChooseBorder(Question, tag="choose_tether_border"):
    doing = "place a void tether"

    system: SystemId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        return _border_prompt(game, self.system).with_exits([BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [BACK.id]:
            return []
        game.tell(f"{game.name(seat)} corrects their void tethers by hand.")
        return [LayTether(seat, _open_borders(game, self.system)[picks[0]])]


@tether.modifies(planets.BARRIERS, Layer.ADD)
def on_the_map(game: Game, source: Source, _: None) -> tuple[Barrier, ...] | None:
    colour = planets.colour_of(game, source.owner or 0)
    return tuple(Barrier(colour, border) for border in game.recall(Tethers).borders) or None


@tether.modifies(planets.KEY_NOTES, Layer.ADD)
def in_the_key(game: Game, source: Source, seat: Seat) -> tuple[str, ...] | None:
    return tuple(f"tether {_id(each)}" for each in game.recall(Tethers).borders) if seat == source.owner else None


@notices.shows(tether)
def show(game: Game) -> Iterator[str]:
    laid = game.recall(Tethers)
    if laid.borders:
        guests = f" Free to ignore them: {listed(map(game.name, laid.welcome))}." * bool(laid.welcome)
        yield f"**Void tethers**: {'; '.join(map(_words, laid.borders))}.{guests}"
