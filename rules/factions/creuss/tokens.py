"""The Creuss wormhole tokens, and the cards that place them: Wormhole Generator and Creuss IFF."""

from dataclasses import replace

from rules.core import faction_notes, facts, galaxy, notes, notices, turns
from rules.core.phases import BeginPhase
from rules.core.thunders_edge import scars
from rules.engine import hooks
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Memory, Phase, Picks, Seat, System, SystemId
from rules.engine.steps import Question, Steps
from rules.engine.words import listed
from rules.factions.creuss.abilities import entanglement


class WormholeTokens(Memory, tag="creuss_wormhole_tokens"):
    at: dict[str, SystemId] = {}  # by kind


def placed_tokens(game: Game) -> dict[str, System]:
    """Those on the board. An edit may have taken one off."""
    placed = ((kind, game.systems.get(id)) for kind, id in game.recall(WormholeTokens).at.items())
    return {kind: system for kind, system in placed if system and kind in system.wormholes}


def token_kinds(game: Game) -> tuple[str, ...]:
    return ("alpha", "beta", "gamma") if "pok" in game.sets else ("alpha", "beta")


@notices.shows(entanglement)
def where_the_tokens_are(game: Game) -> list[str]:
    placed = listed(f"{kind} in {galaxy.name(game, system)}" for kind, system in placed_tokens(game).items())
    return [f"Creuss wormhole tokens: {placed}."] if placed else []


class ChooseToken(Question, tag="choose_creuss_token"):
    doing = "place a wormhole token"
    needed = True

    system: SystemId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if self.system not in game.systems:
            return Prompt("", [])
        placed, kinds = placed_tokens(game), token_kinds(game)
        options = [
            Option(kind, kind.capitalize(), f"Now in {galaxy.name(game, placed[kind])}" if kind in placed else "")
            for kind in kinds
        ]
        text = f"Which Creuss wormhole token goes into {galaxy.name(game, game.systems[self.system])}?"
        return Prompt(text, options, "wormhole", suggested=[min(kinds, key=placed.__contains__)])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        kind, system, at = picks[0], game.systems[self.system], game.memory(WormholeTokens).at
        if old := placed_tokens(game).get(kind):
            old.wormholes.remove(kind)
        verb = f"moves the Creuss {kind} wormhole from {galaxy.name(game, old)} to" if old else ""
        verb = verb or f"places the Creuss {kind} wormhole in"
        game.tell(f"🌀 {game.name(seat)} {verb} {galaxy.name(game, system)}.")
        scars.place_wormhole(game, system, kind)
        at[kind] = system.id
        game.recheck()
        return []


def _token_sites(game: Game, seat: Seat) -> Prompt:
    held, options = {planet.system for planet in facts.planets_for_abilities(game, seat)}, []
    for system in galaxy.systems(game):
        why_not = None
        if system.id not in held and system.home:
            why_not = "it is a home system, and you control no planet there."
        elif system.id not in held and facts.has_opposing_ships(game, seat, system):
            why_not = "another player has ships there, and you control no planet there."
        option = galaxy.option(game, system, why_not, "A scar would discard the token" * scars.is_scar(game, system))
        options.append(replace(option, group="With your planets" if system.id in held else "Elsewhere"))
    options.sort(key=lambda option: option.id not in held)
    prompt = Prompt("Where does a Creuss wormhole token go?", options, "system")
    prompt.suggested = [option.id for option in prompt.options[:1]]
    return prompt


def _choose_token(game: Game, use: Use) -> Steps:
    return [ChooseToken(use.seat, use.target)]


generator = Rule("technologies", "wormhole-generator")


@generator.on(Timing.AFTER, BeginPhase)
def generate_a_wormhole(game: Game, source: Source, begun: BeginPhase) -> Steps:
    due = begun.phase is Phase.STATUS and not game.companion
    return [ChooseTokenSite(source.owner)] if due and source.owner is not None else []


class ChooseTokenSite(Question, tag="choose_creuss_token_site"):
    doing = "use Wormhole Generator"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        prompt = _token_sites(game, seat)
        prompt.text = f"**{generator.name}**: you must place or move a token, if only to where it is. Where to?"
        return prompt

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [ChooseToken(seat, picks[0])]


new_generator = Rule("technologies", "wormhole-generator-codex1")
new_generator.action(
    "Wormhole Generator: place a wormhole",
    when=lambda game, use: not game.companion,
    targets=lambda game, use: _token_sites(game, use.seat),
    exhausts=new_generator.face,
)(_choose_token)

iff = Rule("promissory-notes", "creuss-iff")
iff_played = Rule(hooks.CORE, "creuss-iff-played", name=iff.name)
notes.NICKNAMES[iff.face] = ("iff",)


def _may_signal(game: Game, use: Use) -> bool:
    fresh = game.active == use.seat and not hooks.has(game, use.seat, iff_played.face)
    is_own = notes.owner_of(game, iff.face) in facts.side(game, use.seat)
    return fresh and not is_own and faction_notes.is_turn_starting(game)


@iff.action(
    "Play Creuss IFF",
    menu=turns.START_OF_TURN,
    anytime=True,
    when=_may_signal,
    targets=lambda game, use: _token_sites(game, use.seat),
    says=lambda game, use: f"plays **{iff.name}**, which returns to Creuss.",
)
def signal(game: Game, use: Use) -> Steps:
    notes.send_home(game, game.cards[iff.face])
    game.lasting.append(Lasting(iff_played.face, use.seat, turns.FRAME))
    return _choose_token(game, use)
