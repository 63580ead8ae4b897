"""Putting an offer together through prompts. A draft is its author's alone, and nothing waits for it."""

from collections import Counter

from msgspec.structs import replace

from rules.core import action_cards, capture, decks, notes, planets, relics, technology, units
from rules.core.trade import debts, offers, presets, replenishing, terms
from rules.core.trade.terms import ALSO_TRADED, CAPTIVE, HAND_KINDS, PLANET, TRADABLE_PLANETS, Deal, Terms
from rules.engine import cards, frames, runner
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.state import Game, Picks, Seat, Zone
from rules.engine.steps import Ask, Step, Steps

TOPIC = terms.MENU
GIVE, GET, SEND, FORGIVE, REPLENISH = "give", "get", "send", "forgive", "replenish"
PLAY, OUT = "play ", "out "  # before a face
MOST_LISTED = 24  # amounts, to fit one menu; more can be typed with the command
MOST_PROMISED = 10

COUNTED = {"goods": "Trade goods", "commodities": "Commodities", "debt": "A debt", "forgiven": "Debt written off"}


def begin(game: Game, deal: Deal, counters: int = 0) -> None:
    """Open a draft, in place of any that the player has left."""
    discard(game, deal.seat)
    game.move.origin = runner.open_track(game, deal.seat, [Draft(deal, counters)], aside=True)


def discard(game: Game, seat: Seat) -> None:
    for track in game.room.asides:
        if track.owner == seat and any(isinstance(step, Draft) for step in track.steps):
            frames.drop(track)


class Draft(Step, tag="trade_draft"):
    """`side` is the side that is being changed, and `item` the thing in it whose amount is being chosen."""

    doing = "draft an offer"

    deal: Deal
    counters: int = 0
    side: str = ""
    item: str = ""

    def run(self, game: Game) -> Steps | None:
        return None if set(self.deal.pair) <= set(game.seating) else []

    def asks(self, game: Game) -> dict[Seat, Ask]:
        return {self.deal.seat: Ask.OFFER}

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if not self.side:
            return self._overview(game)
        giver, _, side = self._side
        items, name = self._items(game), game.name(giver)
        if not self.item:
            text = f"What does {name} give?{terms.describe(game, self.deal)}"
            return Prompt(
                text,
                [*_item_options(items, side), *self._other_options(game), *self._hand_options(game)],
                TOPIC,
                exits=[BACK],
            )
        if self.item in HAND_KINDS:
            options = decks.card_options(self._hand(game))
            return Prompt(f"Which {HAND_KINDS[self.item]} does {name} give?", options, TOPIC, exits=[BACK])
        amounts = [Option(str(n), str(n)) for n in range(min(items.get(self.item, 0), MOST_LISTED) + 1)]
        return Prompt(f"{_label(self.item)} from {name}: how many?", amounts, TOPIC, exits=[BACK])

    def _overview(self, game: Game) -> Prompt:
        deal = self.deal
        options = [Option(GIVE, "What I give"), Option(GET, "What I get")]
        if deal.empty:
            usual = [
                Option(id, preset.label, why_not=offers.why_not_offer(game, preset.deal))
                for id, preset in presets.between(game, *deal.pair).items()
            ]
            owed = debts.owed(game, deal.other, deal.seat)
            options = [*usual, *options, *[Option(FORGIVE, f"Forgive their debt of {owed}")] * bool(owed)]
            how = "Send a usual deal with one tap, or build your own." if usual else "Build your offer."
            lines = [f"**Trade with {game.name(deal.other)}.** {how}", debts.between(game, *deal.pair)]
            return Prompt("\n".join(filter(None, lines)), options, TOPIC)
        why_not = offers.why_not_offer(game, deal)
        text = f"Your offer to {game.name(deal.other)}, not sent yet:{terms.describe(game, deal)}"
        text += f"\n-# It cannot be sent: {why_not}" * bool(why_not)
        options = [Option(SEND, "Send it", why_not=why_not), *options]
        return Prompt(text, options, TOPIC, suggested=[] if why_not else [SEND])

    @property
    def _side(self) -> tuple[Seat, Seat, Terms]:
        return self.deal.sides[self.side == GET]

    def _items(self, game: Game) -> dict[str, int]:
        """The things that come in numbers, each with the most that can be given."""
        giver, receiver, side = self._side
        owed = capture.owed(game, giver, receiver)
        return {
            "goods": game.players[giver].goods,
            "commodities": terms.commodities_to_give(game, self.deal, giver),
            **dict.fromkeys(relics.TYPES, 0),
            **relics.fragments(game, giver),
            **{CAPTIVE + model: owed[model] for model in (*owed, *side.captives)},
            "debt": MOST_PROMISED,
            "forgiven": debts.owed(game, receiver, giver),
        }

    def _other_options(self, game: Game) -> list[Option]:
        """The replenish, relics, notes and technologies, each of which a tap puts in or takes out."""
        giver, receiver, side = self._side
        options = []
        if side.replenish or replenishing.can_grant(game, giver, receiver):
            options.append(Option(REPLENISH, "Take out the free replenish" if side.replenish else "A free replenish"))
        for id in sorted({*terms.tradable_relics(game, self.deal, giver), *side.relics}):
            options.append(Option(id, "Take out " * (id in side.relics) + cards.entry_of(id).name))
        for id in sorted({*TRADABLE_PLANETS(game, giver), *side.planets} & game.planets.keys()):
            options.append(
                Option(PLANET + id, "Take out " * (id in side.planets) + planets.name(game, game.planets[id]))
            )
        may_have = notes.in_hand if giver == self.deal.seat else notes.could_hold
        ids = [card.id for card in cards.within(game, notes.KIND, Zone.HAND) if may_have(game, giver, card.id)]
        # Cards stand in the order in which they last moved, which would give away the one that was passed.
        for id in sorted({*ids, *side.notes}, key=lambda id: (notes.owner_of(game, id) != giver, id)):
            title = notes.title(game, id)
            options.append(Option(id, f"Take out {title}" if id in side.notes else title))
        for face in sorted({*terms.shareable(game, giver, receiver), *side.technologies}):
            name, verb = cards.entry_of(face).name, "Take out" if face in side.technologies else "Share"
            options.append(Option(face, f"{verb} {name}", "The giver keeps theirs", aliases=(name,)))
        return options

    def _hand(self, game: Game) -> list[str]:
        """What could be added of one kind. The author sees only their own hand, so may ask for any card."""
        giver, _, side = self._side
        if giver == self.deal.seat:
            return list(Counter(terms.in_hand(game, giver, self.item)) - Counter([*side.hand, side.plays]))
        deck = decks.ACTION_CARDS if self.item == action_cards.KIND else decks.SECRETS
        return [each.face for each in deck.entries(game.sets) if side.hand.count(each.face) < each.copies]

    def _hand_options(self, game: Game) -> list[Option]:
        giver, _, side = self._side
        kinds = (kind for kind in HAND_KINDS if kind in ALSO_TRADED(game, self.deal))
        options = [Option(kind, f"Add 1 {HAND_KINDS[kind]}") for kind in kinds if terms.in_hand(game, giver, kind)]
        options += [Option(OUT + face, f"Take out {cards.entry_of(face).name}") for face in dict.fromkeys(side.hand)]
        if side.plays:
            return [*options, Option(PLAY, f"Do not play {cards.entry_of(side.plays).name}")]
        held = terms.in_hand(game, giver, action_cards.KIND) if giver == self.deal.seat else []
        detail = "It is played only if the deal is carried out"
        openers = (face for face in terms.OPENERS if face in held)
        return [*options, *(Option(PLAY + face, f"Play {cards.entry_of(face).name}", detail) for face in openers)]

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        pick = picks[0]
        if pick == BACK.id:
            return [replace(self, side=self.side if self.item else "", item="")]
        if self.side:
            if not self.item and pick in (*self._items(game), *HAND_KINDS):
                return [replace(self, item=pick)]
            changed = self._changed(game, pick)
            deal = replace(self.deal, gives=changed) if self.side == GIVE else replace(self.deal, gets=changed)
            return [Draft(deal, self.counters)]
        if pick in (GIVE, GET):
            return [replace(self, side=pick)]
        if pick == FORGIVE:
            debts.forgive(game, *self.deal.pair)
        else:
            deal = self.deal if pick == SEND else presets.between(game, *self.deal.pair)[pick].deal
            offers.make(game, deal, self.counters)
        return []

    def _changed(self, game: Game, pick: str) -> Terms:
        side = self._side[2]
        if self.item in COUNTED:
            return replace(side, **{self.item: int(pick)})
        if self.item in HAND_KINDS:
            return replace(side, hand=sorted([*side.hand, pick]))
        if pick.startswith(OUT):
            return replace(side, hand=[face for face in side.hand if OUT + face != pick])
        if pick.startswith(PLAY):
            return replace(side, plays=pick.removeprefix(PLAY))
        if self.item.startswith(CAPTIVE):
            numbers = side.captives | {self.item.removeprefix(CAPTIVE): int(pick)}
            return replace(side, captives={model: number for model, number in numbers.items() if number})
        if self.item:
            numbers = side.fragments | {self.item: int(pick)}
            return replace(side, fragments={kind: number for kind, number in numbers.items() if number})
        if pick == REPLENISH:
            return replace(side, replenish=not side.replenish)
        if pick.startswith(PLANET):
            return replace(side, planets=sorted({*side.planets} ^ {pick.removeprefix(PLANET)}))
        if cards.entry_of(pick).kind == relics.KIND:
            return replace(side, relics=sorted({*side.relics} ^ {pick}))
        if cards.entry_of(pick).kind == technology.KIND:
            return replace(side, technologies=sorted({*side.technologies} ^ {pick}))
        if pick in side.notes:
            return replace(side, notes=[id for id in side.notes if id != pick])
        return replace(side, notes=[pick])


def _label(item: str) -> str:
    if item.startswith(CAPTIVE):
        return f"Captured {units.name(item.removeprefix(CAPTIVE), 2)}"
    return COUNTED.get(item) or f"{item.capitalize()} fragments"


def _item_options(items: dict[str, int], side: Terms) -> list[Option]:
    """One that is in the deal stays on the list even if there is none left, so that it can be taken out."""
    return [
        Option(item, _label(item), "A promise that binds nobody" if item == "debt" else f"Up to {most}")
        for item, most in items.items()
        if most or (getattr(side, item) if item in COUNTED else item in side.fragments or item.startswith(CAPTIVE))
    ]
