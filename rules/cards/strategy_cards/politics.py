"""The Politics strategy card."""

from dataclasses import replace

from rules.core import action_cards, phases
from rules.core.decks import AGENDAS
from rules.core.strategy import Strategy, register
from rules.engine import cards
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.state import CardId, Game, Picks, Seat, Zone
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import blockquote, count, listed


class ChooseSpeaker(Question, tag="politics_speaker"):
    doing = "choose the speaker"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [
            replace(option, why_not="the speaker token must change hands.")
            if option.id == str(game.speaker)
            else option
            for option in player_options(game, game.clockwise(seat))
        ]
        prompt = Prompt("Who takes the speaker token?", options, "speaker")
        prompt.suggested = [prompt.options[0].id]
        return prompt

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        phases.give_speaker(game, int(picks[0]))
        return []


class LookAtAgendas(Step, tag="politics_look"):
    seat: Seat

    def run(self, game: Game) -> Steps:
        seen: list[CardId] = []
        while len(seen) < 2 and (id := AGENDAS.draw(game)):
            card = cards.hold(game, id, self.seat)
            game.tell(f"In the agenda deck you see **{card.name}**.", self.seat)
            seen.append(id)
        return [StackAgendas(self.seat, seen)]


class StackAgendas(Question, tag="politics_stack"):
    doing = "arrange the agenda deck"
    needed = True

    seen: list[CardId]

    def run(self, game: Game) -> Steps | None:
        self.seen = [id for id in self.seen if id in game.cards and game.cards[id].zone is Zone.DRAWN]
        return super().run(game) if self.seen else []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        names, ways = {id: cards.entry_of(id).name for id in self.seen}, {}
        for order in (self.seen, self.seen[::-1]):
            for on_top in range(len(order), -1, -1):
                places = (("Top", order[:on_top]), ("Bottom", order[on_top:]))
                label = " · ".join(f"{place}: {', '.join(names[id] for id in ids)}" for place, ids in places if ids)
                ways[f"{on_top} {' '.join(order)}"] = label
        options = [Option(id, label) for id, label in ways.items()]
        texts = "".join(f"\n**{name}**{blockquote(cards.entry_of(id).summary)}" for id, name in names.items())
        return Prompt(
            f"Where do these agendas go? The first named is drawn first.{texts}",
            options,
            "agendas",
            suggested=[options[0].id],
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        number, *order = picks[0].split()
        top, bottom = order[: int(number)], order[int(number) :]
        for id in reversed(top):
            cards.put(game, id, Zone.TOP)
        for id in bottom:
            cards.put(game, id, Zone.BOTTOM)
        ends = ((top, "on top of the deck"), (bottom, "at the bottom" if top else "at the bottom of the deck"))
        put = listed(f"{count(len(ids), 'agenda')} {where}" for ids, where in ends if ids)
        game.tell(f"{game.name(seat)} puts {put or 'no agenda back'}.")
        return []


def _full_hand(game: Game, seat: Seat) -> str:
    over = len(action_cards.hand(game, seat)) + 2 - action_cards.HAND_LIMIT(game, seat)
    return f"You would then discard {count(over, 'action card')}." if over > 0 else ""


register(
    Strategy(
        lambda game, seat: [ChooseSpeaker(seat), *action_cards.draw(seat, 2), LookAtAgendas(seat)],
        lambda game, seat, token: [*token, *action_cards.draw(seat, 2)],
        warning=_full_hand,
    ),
    "politics",
)
