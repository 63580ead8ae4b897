"""The Mahact's abilities and promissory note: other players' command tokens, and what comes with them."""

from collections.abc import Collection, Iterator

from rules.core import bookkeeping, faction_notes, galaxy, leaders, notes, notices, planets, tokens, units
from rules.core.effects import commands, everyone, targets
from rules.core.elimination import Elimination
from rules.core.phases import BeginPhase
from rules.core.tactical import combat
from rules.core.tactical.combat import Combat, EndCombat
from rules.core.tokens import Foreign, PayFromSheet, ShrinkFleet
from rules.engine import cards, hooks
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import CardId, Game, Lasting, Memory, Phase, Picks, Seat, Zone
from rules.engine.steps import Steps
from rules.engine.words import listed

ALLIANCE = f"{notes.KIND}:alliance"

edict = Rule("abilities", "edict")
just_won = Rule(CORE, "token-just-won", name=edict.name)


@edict.on(Timing.WHEN, EndCombat)
def exact_tribute(game: Game, source: Source, end: EndCombat) -> Steps:
    """The token comes before the fleet pool is checked, and too late for its commander to answer this win."""
    fight, seat = Combat.of(game, end.combat), source.owner
    if seat is None or seat not in fight.seats or fight.drawn or not fight.forces(game, seat):
        return []
    beaten = [each for each in fight.opponents(seat) if each in game.seating and each not in tokens.foreign(game, seat)]
    game.lasting += [Lasting(just_won.face, seat, combat.FRAME, str(each)) for each in beaten]
    return [Surrender(each, to=seat) for each in beaten]


def _add_token(game: Game, seat: Seat, owner: Seat) -> Steps:
    game.memory(Foreign).held.setdefault(seat, []).append(owner)
    game.players[seat].fleet += 1
    game.recheck()
    game.tell(f"{game.name(seat)} adds a command token of {game.name(owner)} to their fleet pool ({edict.name}).")
    limit = tokens.FLEET_LIMIT.working(game, seat)
    over = limit and game.players[seat].fleet > tokens.FLEET_LIMIT(game, seat)
    return [commands.ReturnTokens(seat, 1, limit[-1].by, ("fleet",))] if over else []


def release_token(game: Game, seat: Seat, owner: Seat) -> Steps:
    """It goes from the fleet pool to its owner's reinforcements. The caller announces it."""
    game.memory(Foreign).held[seat].remove(owner)
    game.players[seat].fleet -= 1
    game.recheck()
    return [ShrinkFleet(seat)]


class Surrender(PayFromSheet, tag="surrender_token", kw_only=True):
    to: Seat

    def run(self, game: Game) -> Steps | None:
        if self.seat in tokens.foreign(game, self.to):
            return []
        return _add_token(game, self.to, self.seat) if tokens.reinforcements(game, self.seat) else super().run(game)

    def which(self, game: Game) -> str:
        return f"the token that {game.name(self.to)} has won"

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [*super().answer(game, seat, picks), self]


def _corrections(game: Game, use: Use) -> Prompt:
    held = tokens.foreign(game, use.seat)
    options = [
        Option(
            str(seat),
            f"{'Return' if seat in held else 'Add'} the token of {game.label(seat)}",
            aliases=(game.label(seat),),
            why_not=None if seat in held or tokens.reinforcements(game, seat) else "their reinforcements are empty.",
        )
        for seat in dict.fromkeys([*held, *targets.opponents(game, use.seat)])
    ]
    return Prompt("Whose token should come into your fleet pool, or leave it?", options, "player", confirm=True)


@bookkeeping.action(
    edict,
    "Correct whose tokens are in your fleet pool",
    "correct",
    when=lambda game, use: not game.companion and game.phase is not Phase.SETUP,
    targets=_corrections,
    says=lambda game, use: "corrects their fleet pool by hand.",
)
def correct_the_pool(game: Game, use: Use) -> Steps:
    owner = int(use.target)
    if owner not in tokens.foreign(game, use.seat):
        return _add_token(game, use.seat, owner)
    game.tell(f"The command token of {game.name(owner)} returns to its reinforcements.")
    return release_token(game, use.seat, owner)


def _whose(game: Game, seat: Seat) -> str:
    return listed(planets.short_name(game, owner) for owner in tokens.foreign(game, seat))


@notices.shows(edict)
def whose_tokens_are_held(game: Game) -> Iterator[str]:
    for seat in game.seating:
        if whose := _whose(game, seat):
            yield f"The fleet pool of {game.name(seat)} includes a token of {whose}."


@edict.modifies(planets.KEY_NOTES, Layer.ADD)
def note_the_tokens(game: Game, source: Source, seat: Seat) -> tuple[str, ...] | None:
    return (f"fleet tokens of {whose}",) if (whose := _whose(game, seat)) else None


@edict.modifies(notices.ON_SHEET, Layer.ADD)
def list_the_tokens(game: Game, source: Source, seat: Seat) -> tuple[str, ...]:
    return tuple(f"{planets.short_name(game, owner)} token in fleet pool" for owner in tokens.foreign(game, seat))


imperia = Rule("abilities", "imperia")


@imperia.modifies(notes.LENT_COMMANDERS, Layer.ADD)
def command_their_commanders(game: Game, source: Source, _: None) -> tuple[tuple[str, Seat], ...] | None:
    if (seat := source.owner) is None:
        return None
    too_new = [effect.target for effect in game.lasting if effect.face == just_won.face]
    owners = (owner for owner in tokens.foreign(game, seat) if str(owner) not in too_new)
    return tuple((card.face, seat) for owner in owners for card in leaders.of_rank(game, owner, "commander", Zone.PLAY))


class Bequeathed(Memory, tag="bequeathed_commanders"):
    """An eliminated player's unlocked commander stays in the game for as long as their token does."""

    faces: dict[Seat, str] = {}


@imperia.on(Timing.WHEN, Elimination)
def keep_their_commander(game: Game, source: Source, elimination: Elimination) -> None:
    if source.owner is not None and elimination.seat in tokens.foreign(game, source.owner):
        for card in leaders.of_rank(game, elimination.seat, "commander", Zone.PLAY):
            game.memory(Bequeathed).faces[elimination.seat] = card.face


def _bequeathed(game: Game, wanted: Collection[str]) -> Iterator[Source]:
    if len(game.seating) < len(game.players):
        for owner, face in game.recall(Bequeathed).faces.items():
            heirs = (seat for seat in game.seating if owner not in game.seating and owner in tokens.foreign(game, seat))
            yield from (Source(face, seat) for seat in heirs)


hooks.GRANTS[leaders.KIND].append(hooks.Grant(_bequeathed, Bequeathed))


hubris = Rule("abilities", "hubris")


@hubris.on(Timing.BEFORE, BeginPhase)
def purge_the_alliance(game: Game, source: Source, _: BeginPhase) -> None:
    seat = source.owner
    if seat is not None and game.phase is Phase.SETUP and notes.is_hidden(game, note := cards.own_copy(ALLIANCE, seat)):
        game.tell(f"{game.name(seat)} purges their {cards.put(game, note, Zone.PURGED).name} note ({hubris.name}).")


def _is_an_alliance(game: Game, source: Source, gift: tuple[CardId, Seat]) -> bool:
    return gift[1] == source.owner and cards.face_of(gift[0]) == ALLIANCE


hubris.forbids(notes.MAY_RECEIVE, _is_an_alliance)


scepter = Rule(notes.KIND, "scepter-of-dominion")


def _subjects(game: Game, seat: Seat) -> list[Seat]:
    """The Mahact have tokens on their own sheet too."""
    mahact = faction_notes.lender(game, scepter)
    on_sheet = [*tokens.foreign(game, mahact), *[mahact] * any(tokens.own_in(game, mahact, p) for p in tokens.POOLS)]
    return [each for each in targets.opponents(game, seat) if each in on_sheet]


def _domains(game: Game, use: Use) -> Prompt:
    occupied, who = {unit.system for unit in units.owned(game, use.seat)}, _subjects(game, use.seat)
    options = [galaxy.option(game, each) for each in galaxy.systems(game) if each.id in occupied and not each.home]
    prompt = targets.named(scepter.name, faction_notes.offer(scepter, options), "in")
    prompt.text += f"\nA token of {listed(map(game.name, who))} would go there."
    return prompt


def _is_strategy_phase(game: Game, use: Use) -> bool:
    return BeginPhase.of(game, use.trigger).phase is Phase.STRATEGY and bool(_subjects(game, use.seat))


@faction_notes.reaction(scepter, Timing.AFTER, BeginPhase, _is_strategy_phase, _domains)
def claim_dominion(game: Game, use: Use) -> Steps:
    system = game.systems.get(use.target)
    placing = {seat: commands.mark(game, seat, system, scepter.name) for seat in _subjects(game, use.seat) if system}
    faction_notes.give_back(game, scepter)
    return everyone.each(placing, placing.__getitem__, "give up a command token")
