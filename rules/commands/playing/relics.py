"""Gaining, using and handing over relics."""

import re
from collections import Counter

from msgspec.structs import replace

from rules.commands.playing.common import maybe_card, named_card
from rules.commands.playing.fragments import fragment_ids, means_fragments, read_fragments
from rules.core import decks, objectives, relics
from rules.core.edits.applying import Edit
from rules.core.edits.drawing import DrawRelic
from rules.core.edits.patch import Patch
from rules.engine import answers, cards, names
from rules.engine.abilities import ChooseAction, Prepare, Use, actions
from rules.engine.answers import begin
from rules.engine.cards import Gain, Lose
from rules.engine.errors import Refused
from rules.engine.frames import Enter
from rules.engine.prompts import BACK
from rules.engine.state import Card, CardId, Game, Seat, Zone
from rules.engine.steps import Steps


def gain_relic(
    game: Game, seat: Seat, fragments: str | None = None, relic: str | None = None, *, free: bool = False
) -> None:
    """`relic` is the card drawn at the table. `free` purges no fragments, and in a full game is an edit."""
    if not decks.RELICS.cards(game):
        raise Refused("Relics need Prophecy of Kings or Thunder's Edge, and this game has neither.")
    if named := maybe_card(game, relic, decks.RELICS, what="relic"):
        game.settings.decks.setdefault(decks.RELICS.group, decks.TABLE)
        if decks.RELICS.is_bots(game):
            raise Refused("I keep the relic deck in this game, so I draw the card. `/edit relic` gives a named one.")
        if named not in relics.unaccounted(game):
            raise Refused(f"{cards.entry_of(named).name} is not in the relic deck: it is held or purged.")
    if free and not game.companion:
        DrawRelic(seat).submit(game)
    elif free:
        begin(game, seat, [Enter("relic", relics.gain(game, seat), decks.RELICS.name)], card=named)
    elif fragments:
        begin(game, seat, [Prepare(seat, _way_to_pay(game, seat, fragments))], card=named)
    else:
        nothing = "Fragments need Prophecy of Kings. For a relic from another source, use `/relic gain free:True`."
        begin(game, seat, [ChooseAction(seat, relics.MENU, _only_way_worth_offering(game, seat), nothing)], card=named)


def _only_way_worth_offering(game: Game, seat: Seat) -> str:
    """The ordinary purge, unless a card takes fragments that it does not."""
    payments = {
        ability.face: {option.id for option in ability.targets(game, use).options}
        for ability, use in actions(game, seat, relics.MENU)
        if ability.targets
    }
    ordinary = payments.get(relics.rule.face, set())
    return relics.rule.face if all(others <= ordinary for others in payments.values()) else ""


def _way_to_pay(game: Game, seat: Seat, typed: str) -> Use:
    """The first ability that takes exactly these fragments. A type alone means enough of that type."""
    wanted, alone = Counter(read_fragments(typed)), not re.search(r"[0-9]", typed)
    reason = "Fragments need Prophecy of Kings."
    for number, (ability, use) in enumerate(actions(game, seat, relics.MENU)):
        assert ability.targets
        prompt = ability.targets(game, use)
        reason = reason if number else prompt.nothing
        for option in prompt.options:
            payment = Counter(option.id.split(","))
            if payment == wanted or (alone and len(wanted) == 1 and payment.keys() == wanted.keys()):
                use.target = option.id
                return use
    raise Refused(f"Those fragments do not buy a relic. {reason}")


def own_relic(game: Game, seat: Seat, typed: str) -> tuple[CardId, Steps]:
    """The relic, and the steps that first confirm that the player holds it."""
    id = named_card(game, typed, decks.RELICS, what="relic")
    card, name = game.cards.get(id), cards.entry_of(id).name
    if card and card.holder == seat:
        return id, []
    if id in relics.unaccounted(game):
        return id, [relics.ClaimRelic(seat, id)]
    if card and card.holder is not None:
        raise Refused(f"{game.name(card.holder)} has {name}, not you.")
    raise Refused(f"{name} has been purged." if card and card.zone is Zone.PURGED else f"You do not have {name}.")


def use_relic(game: Game, seat: Seat, relic: str, target: str | None = None) -> None:
    id, claim = own_relic(game, seat, relic)
    if id in relics.SWAPS_OBJECTIVES:
        swap_objective(game, seat, target)
        return
    if _answer_its_offer(game, seat, id):
        return
    nothing = (
        f"{cards.entry_of(id).name} has nothing to use now: it works by itself, or I offer it when its moment comes."
    )
    given = dict.fromkeys(("system", "planet", "player", "specialties"), target)
    begin(game, seat, [*claim, ChooseAction(seat, face=id, nothing=nothing)], **given)


def _answer_its_offer(game: Game, seat: Seat, id: CardId) -> bool:
    """If an open question offers the relic, use it there. With several ways to, the question is shown instead."""
    for asked in answers.open_to(game, seat):
        prompt = answers.prompt_of(game, asked)
        offered = [each.id for each in (*prompt.options, *prompt.exits) if each.id.startswith(f"{id}/")]
        if offered and prompt.topic != "action":
            answers.focus(game, seat, asked.id)
            if len(offered) == 1:
                answers.answer(game, seat, asked.id, offered)
            return True
    return False


def held_relic(game: Game, seat: Seat, typed: str) -> Card:
    id, claim = own_relic(game, seat, typed)
    if claim:
        relics.claim(game, seat, id)
    return game.cards[id]


def _by_hand(game: Game, seat: Seat, does: str, *changed: Card) -> None:
    """In a full game the rules move relics themselves, so this is an edit. A relic may have raised the secret limit."""
    if steps := Edit(seat, seat, does, Patch({card.id: card for card in changed})).submit(game):
        has_lost = any(card.holder != seat and card.entry.kind == relics.KIND for card in changed)
        begin(game, seat, [*steps, *[objectives.ReturnSecrets(seat)] * has_lost])


def turn_relic(game: Game, seat: Seat, relic: str, *, exhausted: bool) -> None:
    card = held_relic(game, seat, relic)
    if card.exhausted == exhausted:
        raise Refused(f"{card.name} is already {'exhausted' if exhausted else 'ready'}.")
    does = f"{'exhausts' if exhausted else 'readies'} **{card.name}**"
    if game.companion:
        card.exhausted = exhausted
        game.tell(f"{game.name(seat)} {does}.")
    else:
        _by_hand(game, seat, does, replace(card, exhausted=exhausted))


def purge_relic(game: Game, seat: Seat, relic: str) -> None:
    """Or purge fragments, for something other than a relic."""
    if means_fragments(relic):
        wanted = read_fragments(relic)
        ids, does = fragment_ids(game, seat, wanted, on_word=True), f"purges {relics.describe_fragments(wanted)}"
        if not game.companion:
            _by_hand(game, seat, does, *(Card(id, Zone.PURGED) for id in ids))
            return
        for id in ids:
            cards.put(game, id, Zone.PURGED)
        game.tell(f"{game.name(seat)} {does}.")
        return
    card = held_relic(game, seat, relic)
    if not game.companion:
        _by_hand(game, seat, f"purges **{card.name}**, without using it", Card(card.id, Zone.PURGED))
        return
    game.tell(f"{game.name(seat)} purges **{card.name}**, without using it.")
    begin(game, seat, [Lose(seat, card.id, Zone.PURGED)])


def give(game: Game, seat: Seat, item: str, to: Seat) -> None:
    """Hand over fragments, as in a trade, or a relic that a card moves."""
    if to == seat:
        raise Refused("Choose another player to give it to.")
    if means_fragments(item):
        if not game.companion:
            raise Refused("Fragments change hands in a transaction: use `/trade`.")
        wanted = read_fragments(item)
        for id in fragment_ids(game, seat, wanted, on_word=True):
            cards.put(game, id, Zone.PLAY, to)
        game.tell(f"{game.name(seat)} gives {relics.describe_fragments(wanted)} to {game.name(to)}.")
        return
    card = held_relic(game, seat, item)
    if not game.companion:
        _by_hand(game, seat, f"gives **{card.name}** to {game.name(to)}", replace(card, holder=to))
        return
    game.tell(f"**{card.name}** passes from {game.name(seat)} to {game.name(to)}.")
    if card.zone is Zone.ATTACHED:
        card.holder = to
    else:
        begin(game, seat, [Lose(seat, card.id), Gain(to, card.id)])


def swap_objective(game: Game, seat: Seat, purge: str | None = None, deck: str | None = None) -> None:
    asked = answers.on_topic(game, seat, "purge", "deck")
    if asked is None:
        _reopen_last_reveal(game, seat)
    elif purge is not None and BACK in answers.prompt_of(game, asked).exits:
        answers.answer(game, seat, asked.id, [BACK.id])
    if purge is not None:
        keep = names.matches(purge, {0: ("keep", "pass", "none")})
        answers.answer_typed(game, seat, {"purge": "keep" if keep else held_relic(game, seat, purge).name})
    if deck is not None:
        answers.answer_typed(game, seat, {"deck": deck})


def _reopen_last_reveal(game: Game, seat: Seat) -> None:
    """The bot cannot have waited for an owner that it did not know of, so they may still answer the last reveal."""
    ((relic, is_in_time),) = relics.SWAPS_OBJECTIVES.items()
    _, claim = own_relic(game, seat, relic)
    last = next((card.id for card in reversed(objectives.public(game))), None)
    if not game.companion or last is None or not is_in_time(game, last) or objectives.scorers(game, last):
        raise Refused("No objective is being revealed. When one is, I will wait for your answer.")
    if claim:
        relics.claim(game, seat, relic)
    begin(game, seat, [Enter("reveal", [objectives.Reveal(last)], objectives.HELD)])
