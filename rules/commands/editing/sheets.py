"""Edits to a player's sheet and turn: goods, command tokens, bonuses, passing and skipping."""

from rules.commands.editing.draft import (
    Draft,
    amounts,
    counted,
    find_system,
    needs_full_game,
    needs_pieces,
    parts,
    pick,
)
from rules.core import bonuses, galaxy, limits
from rules.core.edits import extra_actions
from rules.core.edits.applying import headline
from rules.core.edits.skipping import Skip
from rules.core.tokens import POOLS, describe, sheet
from rules.engine import names
from rules.engine.answers import begin
from rules.engine.errors import Refused
from rules.engine.prompts import Option
from rules.engine.state import Game, Phase, Seat
from rules.engine.words import count, listed

GOODS = {
    "goods": ("trade good", "trade goods", "tg", "tgs"),
    "commodities": ("commodity", "commodities", "comms"),
}
TOKENS = {pool: (f"{pool} token", f"{pool} tokens", f"{pool} pool", f"{pool}s", pool[0]) for pool in POOLS}
EXTRA_ACTION, UNPASS, PASS = "extra action", "un-pass", "pass"


def _adjust(draft: Draft, field: str, amount: int, noun: str, plural: str) -> int:
    player = draft.table.players[draft.subject]
    has: int = getattr(player, field)
    if has + amount < 0:
        raise Refused(f"{draft.game.name(draft.subject)} has only {count(has, noun, plural)}.")
    setattr(player, field, has + amount)
    if amount:
        draft.said.append(f"{'gains' if amount > 0 else 'loses'} {count(abs(amount), noun, plural)}")
    return has + amount


def goods(game: Game, seat: Seat, player: Seat, add: str | None, remove: str | None) -> None:
    needs_pieces(game, "trade goods or commodities")
    draft = Draft(game, seat, player)
    for typed, sign in ((remove, -1), (add, 1)):
        for field, number in (each for part in parts(typed) for each in amounts(part, GOODS, "kind of goods")):
            total = _adjust(draft, field, sign * number, *GOODS[field][:2])
            if number:
                draft.said[-1] += f" (now {total})"
    draft.submit()


def tokens(game: Game, seat: Seat, player: Seat, add: str | None, remove: str | None) -> None:
    """Each item is so many tokens of a pool, or a system."""
    needs_pieces(game, "command tokens")
    draft = Draft(game, seat, player)
    for typed, sign in ((remove, -1), (add, 1)):
        for part in parts(typed):
            name = counted(part)[1]
            if not any(word.isalpha() and names.matches(word, TOKENS) for word in names.words(name)[:1]):
                _on_board(draft, part, sign > 0)
                continue
            for pool, number in amounts(part, TOKENS, "pool"):
                _adjust(draft, pool, sign * number, *TOKENS[pool][:2])
    if sheet(draft.table, player) != sheet(game, player):
        draft.said[-1] += f" (now {describe(sheet(draft.table, player))})"
    draft.submit()
    warn_of_limits(game, player)


def _on_board(draft: Draft, typed: str, put: bool) -> None:
    if typed.isdecimal() and len(typed) < 3:
        raise Refused("Say which pool, as in `2 tactic`, or name a system, as in `205`.")
    system = find_system(draft.table, typed)
    name = galaxy.name(draft.table, system)
    if put == (draft.subject in system.tokens):
        raise Refused(f"{draft.game.name(draft.subject)} has {'a' if put else 'no'} command token in {name}.")
    (system.tokens.append if put else system.tokens.remove)(draft.subject)
    draft.said.append(f"puts a command token in {name}" if put else f"removes their command token from {name}")


def warn_of_limits(game: Game, player: Seat) -> None:
    """A card may lift a limit, or its next edit may meet it, so nothing is removed."""
    for system in dict.fromkeys(unit.system for unit in game.units.values() if unit.owner == player):
        if over := limits.excess(game, player, system):
            where = galaxy.name(game, game.systems[system])
            game.tell(f"-# That is {over.number} over the {over.rule} in {where}.")


def bonus_options(game: Game) -> list[Option]:
    usable = (each for each in bonuses.BONUSES.values() if not game.companion or not each.on_board)
    return [Option(each.face, each.label, aliases=each.aliases) for each in usable]


def bonus(game: Game, seat: Seat, player: Seat, add: str | None, remove: str | None, amount: int | None = None) -> None:
    draft = Draft(game, seat, player)
    options = [Option(each.face, each.label, aliases=each.aliases) for each in bonuses.BONUSES.values()]
    held = bonuses.held(game, player)
    if remove is not None:
        id = pick(counted(remove)[1], [*options, Option("all", "all")], "bonus")
        draft.patch.ended = [effect for kind, effect in held if id in ("all", kind.face)]
        if not draft.patch.ended:
            raise Refused(f"{game.name(player)} has no such bonus.")
        ended = (kind.describe(effect) for kind, effect in held if effect in draft.patch.ended)
        draft.said.append(f"no longer has {listed(ended)}")
    for number, name in map(counted, parts(add)):
        kind = bonuses.BONUSES[pick(name, options, "bonus")]
        if kind.on_board:
            needs_full_game(game, "units or dice")
        effect = kind.grant(game, player, next((n for n in (amount, number) if n is not None), 1))
        draft.patch.begun.append(effect)
        draft.said.append(f"has {kind.describe(effect)}")
    draft.submit()


def turn(game: Game, seat: Seat, player: Seat, change: str) -> None:
    needs_full_game(game, "turns")
    change = names.find(change, {each: (each,) for each in (EXTRA_ACTION, UNPASS, PASS)}, "change to a turn")
    if game.phase is not Phase.ACTION:
        raise Refused("Turns are taken in the action phase.")
    if change == EXTRA_ACTION:
        when = "this turn" if extra_actions.grant(game, player) else "before the next turn"
        game.tell(headline(game, seat, player, f"has an extra action {when}"))
        return
    if game.players[player].passed == (change == PASS):
        raise Refused(f"{game.name(player)} has {'already' if change == PASS else 'not'} passed.")
    draft = Draft(game, seat, player)
    draft.table.players[player].passed = change == PASS
    draft.said.append("takes no further turn this round" if change == PASS else "takes back their pass")
    draft.submit()


def skip(game: Game, seat: Seat) -> None:
    begin(game, seat, [Skip(seat)])
