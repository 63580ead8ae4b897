"""Action cards that are played before a vote."""

from rules.core import action_cards, goods, peeking, planets
from rules.core.action_cards import KIND
from rules.core.agenda import motion as motions
from rules.core.agenda.counting import voters, voting_order
from rules.core.agenda.motion import COUNTERCLOCKWISE, MAY_VOTE, VOTES_LAST, Motion
from rules.core.decks import AGENDAS
from rules.core.effects import aims, targets, wealth
from rules.core.phases import BeginPhase
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Layer
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import Card, Game, Lasting, Phase, Planet, Seat, Zone
from rules.engine.words import count


def _always(game: Game, use: Use) -> bool:
    return True


sites = Rule(KIND, "ancient-burial-sites")


def _cultural(game: Game, seat: Seat) -> list[Planet]:
    return [planet for planet in goods.ready_planets(game, seat) if "cultural" in planets.view(game, planet).traits]


def _may_disturb(game: Game, use: Use) -> bool:
    begins = BeginPhase.of(game, use.trigger).phase is Phase.AGENDA
    return begins and any(_cultural(game, seat) for seat in game.seating)


def _whose_sites(game: Game, use: Use) -> Prompt:
    text = f"**{sites.name}** exhausts one player's cultural planets, before the first agenda."
    return targets.named(sites.name, targets.player(game, text, game.seating, ""))


@action_cards.played(sites, Timing.AFTER, BeginPhase, _may_disturb, _whose_sites, aim=aims.player, sealed=True)
def disturb(game: Game, use: Use) -> None:
    wealth.turn(game, _cultural(game, int(use.target)), sites.name, exhausted=True)


veto = Rule(KIND, "veto")


@action_cards.played(veto, Timing.WHEN, Motion, _always, lambda game, use: "discard it for another", sealed=True)
def throw_out(game: Game, use: Use) -> None:
    if not (motion := Motion.of(game, use.trigger)).cancelled:
        motions.throw_out(game, motion)


assassin = Rule(KIND, "assassinate-representative")
assassin.forbids(MAY_VOTE, yours)


def _victims(game: Game, use: Use) -> Prompt:
    text, able = f"With **{assassin.name}** one player cannot vote on it.", voters(game)
    prompt = targets.player(game, text, game.seating, "", lambda seat: None if seat in able else "they have no vote.")
    return targets.named(assassin.name, prompt)


@action_cards.played(assassin, Timing.AFTER, Motion, _always, _victims, aim=aims.player, sealed=True)
def assassinate(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(assassin.face, int(use.target), motions.FRAME))


def _is_open_vote(game: Game, use: Use) -> bool:
    """A secret vote has no order."""
    return not Motion.of(game, use.trigger).secret


hack, hack_te = Rule(KIND, "hack-election"), Rule(KIND, "hack-election-te")
hack.modifies(COUNTERCLOCKWISE, Layer.SET)(lambda game, source, _: True)
hack_te.gives_owner(VOTES_LAST, Layer.SET, True)


def _is_not_last(game: Game, use: Use) -> bool:
    return _is_open_vote(game, use) and use.seat in voters(game) and use.seat != voting_order(game)[-1]


@action_cards.played(
    hack, Timing.AFTER, Motion, _is_open_vote, lambda game, use: "make the vote go counterclockwise", sealed=True
)
@action_cards.played(hack_te, Timing.AFTER, Motion, _is_not_last, lambda game, use: "let you vote last", sealed=True)
def reorder(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(cards.face_of(use.card or ""), use.seat, motions.FRAME))
    game.tell(f"The order of voting is now {', '.join(map(game.name, voters(game)))}.")


def _insider(id: str, number: int) -> None:
    sight = "the next agenda" if number == 1 else f"the next {count(number, 'agenda')}"

    @action_cards.played(Rule(KIND, id), Timing.AFTER, Motion, _always, lambda *_: f"show you {sight}", sealed=True)
    def look(game: Game, use: Use) -> None:
        left = len([*AGENDAS.undealt(game), *AGENDAS.within(game, Zone.TOP), *AGENDAS.within(game, Zone.BOTTOM)])
        seen: list[Card] = []
        while len(seen) < min(number, left or number) and (drawn := AGENDAS.draw(game)):
            seen.append(cards.put(game, drawn, Zone.LAID))
        seen = [cards.put(game, card.id, Zone.TOP) for card in reversed(seen)][::-1]
        peeking.look(game, use.seat, "From the top of the agenda deck down,", seen)


_insider("insider-information", 1)
_insider("insider-information-te", 3)
