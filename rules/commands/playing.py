"""The commands of play. Each starts a track, and answers what it can of its prompts from the options given."""

import re
from collections import Counter

from rules.core import companion, decks, exploration, objectives, relics
from rules.core.agenda import motion, revealing, sitting, voting
from rules.engine import answers, cards, dice, frames, names
from rules.engine.abilities import ChooseAction, Prepare, Use, actions
from rules.engine.answers import begin
from rules.engine.cards import Gain, Lose
from rules.engine.errors import Refused
from rules.engine.frames import Enter
from rules.engine.plans import BACK, CAST, CHANGE
from rules.engine.state import Card, CardId, Game, Phase, Seat, Stage, Zone
from rules.engine.steps import Steps
from rules.engine.words import count, plain, quoted
from rules.relics.neuraloop import Heard

MOST_DICE = 50
NEURALOOP = "relics:neuraloop"


def named_card(game: Game, typed: str, *among: decks.Deck, what: str) -> CardId:
    entries = [entry for deck in among for entry in deck.entries(game.sets)]
    if not entries:
        raise Refused(f"This game's sets have no {what}s.")
    return names.entry(typed, entries, f"{what} in this game's sets").face


def _maybe(game: Game, typed: str | None, *among: decks.Deck, what: str) -> CardId | None:
    return None if typed is None else named_card(game, typed, *among, what=what)


def act(game: Game, seat: Seat, action: str | None = None, menu: str = "") -> None:
    """In a full game, on the player's turn, this is anything that their turn offers."""
    turn = None if menu else answers.on_topic(game, seat, "turn")
    if turn and action:
        prompt = answers.prompt_of(game, turn)
        known = {option.id: (option.label, *option.aliases) for option in (*prompt.options, *prompt.left_out)}
        on_the_turn = names.matches(action, known)
        answers.answer_typed(game, seat, {"turn": action} if on_the_turn else {"turn": "component", "action": action})
    elif not turn:
        nothing = "No vote is open." if menu == revealing.MENU else "You have no action that I resolve."
        begin(game, seat, [ChooseAction(seat, menu, nothing=nothing)], action=action)


def answer(game: Game, seat: Seat, typed: str, prompt: int | None = None) -> None:
    """Answer in words: the prompt given, or else the player's first."""
    theirs = answers.open_to(game, seat) if prompt is None else [answers.find(game, seat, prompt)]
    if not theirs:
        raise Refused("Nothing is being asked of you.")
    answers.answer(game, seat, theirs[0].id, answers.prompt_of(game, theirs[0]).read(typed))


def gain_relic(
    game: Game, seat: Seat, fragments: str | None = None, relic: str | None = None, *, free: bool = False
) -> None:
    """`relic` is the card drawn at the table. `free` is for a relic that a card or planet gives."""
    if not decks.RELICS.cards(game):
        raise Refused("Relics need Prophecy of Kings or Thunder's Edge, and this game has neither.")
    if named := _maybe(game, relic, decks.RELICS, what="relic"):
        game.settings.decks.setdefault(decks.RELICS.group, decks.TABLE)
        if decks.RELICS.is_bots(game):
            raise Refused("I keep the relic deck in this game, so I draw the card. `/edit relic` gives a named one.")
        if named not in relics.unaccounted(game):
            raise Refused(f"{cards.entry_of(named).name} is not in the relic deck: it is held or purged.")
    if free:
        begin(game, seat, [Enter("relic", relics.gain(game, seat), decks.RELICS.name)], card=named)
    elif fragments:
        begin(game, seat, [Prepare(seat, _way_to_pay(game, seat, fragments))], card=named)
    else:
        nothing = "Fragments need Prophecy of Kings. For a relic from another source, use `/relic gain free:True`."
        begin(game, seat, [ChooseAction(seat, relics.MENU, nothing=nothing)], card=named)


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


def _own_relic(game: Game, seat: Seat, typed: str) -> tuple[CardId, Steps]:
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
    id, claim = _own_relic(game, seat, relic)
    if id == NEURALOOP:
        neuraloop(game, seat, target)
        return
    nothing = f"{cards.entry_of(id).name} has nothing to use now: it works by itself. `/card` shows what it does."
    given = dict.fromkeys(("system", "planet", "specialties"), target)
    begin(game, seat, [*claim, ChooseAction(seat, face=id, nothing=nothing)], **given)


def _held_relic(game: Game, seat: Seat, typed: str) -> Card:
    id, claim = _own_relic(game, seat, typed)
    if claim:
        relics.claim(game, seat, id)
    return game.cards[id]


def turn_relic(game: Game, seat: Seat, relic: str, *, exhausted: bool) -> None:
    card = _held_relic(game, seat, relic)
    if card.exhausted == exhausted:
        raise Refused(f"{card.name} is already {'exhausted' if exhausted else 'ready'}.")
    card.exhausted = exhausted
    game.tell(f"{game.name(seat)} {'exhausts' if exhausted else 'readies'} **{card.name}**.")


def _means_fragments(typed: str) -> bool:
    return any(kind.startswith(word) for word in names.words(typed) if word[3:] for kind in relics.TYPES)


def purge_relic(game: Game, seat: Seat, relic: str) -> None:
    """Or purge fragments, for something other than a relic."""
    if _means_fragments(relic):
        wanted = read_fragments(relic)
        for id in fragment_ids(game, seat, wanted, on_word=True):
            cards.put(game, id, Zone.PURGED)
        game.tell(f"{game.name(seat)} purges {relics.describe_fragments(wanted)}.")
        return
    card = _held_relic(game, seat, relic)
    game.tell(f"{game.name(seat)} purges **{card.name}**, without using it.")
    begin(game, seat, [Lose(seat, card.id, Zone.PURGED)])


def give(game: Game, seat: Seat, item: str, to: Seat) -> None:
    """Hand over fragments, as in a trade, or a relic that a card moves."""
    if to == seat:
        raise Refused("Choose another player to give it to.")
    if _means_fragments(item):
        if not game.companion:
            raise Refused("Fragments change hands in a transaction: use `/trade`.")
        wanted = read_fragments(item)
        for id in fragment_ids(game, seat, wanted, on_word=True):
            cards.put(game, id, Zone.PLAY, to)
        game.tell(f"{game.name(seat)} gives {relics.describe_fragments(wanted)} to {game.name(to)}.")
        return
    card = _held_relic(game, seat, item)
    game.tell(f"**{card.name}** passes from {game.name(seat)} to {game.name(to)}.")
    if card.zone is Zone.ATTACHED:
        card.holder = to
    else:
        begin(game, seat, [Lose(seat, card.id), Gain(to, card.id)])


def read_fragments(typed: str) -> dict[str, int]:
    """Such as `2 cultural, unknown`."""
    known = {kind: (kind, card.name, card.deck) for kind, card in relics.FRAGMENTS.items()}
    numbers: dict[str, int] = {}
    bare = re.sub(r"(?i)\b(relic|fragments?|frags?|and|an?)\b", " ", typed)
    if re.fullmatch(r"\s*[^\W\d].*[0-9]\s*", bare):  # "cultural 2"
        bare = re.sub(r"([^\W\d]{2,})\s*[x×]?\s*([0-9]+)", r" \2 \1 ", bare)
    for number, word in re.findall(r"(?:([0-9]{1,2})\s*(?:[x×]\b)?\s*)?([^\W\d]+)", bare):
        kind = names.find(word, known, "type of fragment")
        numbers[kind] = numbers.get(kind, 0) + int(number or 1)
    if not numbers or not all(numbers.values()):
        raise Refused(f"{quoted(typed)} names no fragments. Write it like `2 cultural, 1 unknown`.")
    return numbers


def fragment_ids(game: Game, seat: Seat | None, wanted: dict[str, int], *, on_word: bool = False) -> list[CardId]:
    """That many fragments from a player, or with no seat, from their decks."""
    if not decks.EXPLORATION["frontier"].cards(game):
        raise Refused("Fragments need Prophecy of Kings, which is not among this game's sets.")
    ids = []
    for kind, number in wanted.items():
        found = [] if seat is None else [card.id for card in relics.fragment_cards(game, seat, kind)]
        if seat is None or (on_word and not decks.EXPLORATION["frontier"].is_bots(game)):
            found += relics.loose_fragments(game, kind)
        if len(found) < number:
            who = "The deck has" if seat is None else f"{game.name(seat)} has"
            raise Refused(f"{who} {count(len(found), f'{kind} fragment')}, not {number}.")
        ids += found[:number]
    return ids


def explore_edge(game: Game, seat: Seat, system: str | None = None) -> None:
    nothing = "Drawing new tiles needs the Age of Exploration event, which is not in this game."
    begin(game, seat, [ChooseAction(seat, "edge", nothing=nothing)], system=_on_map(game, system))


def _on_map(game: Game, system: str | None) -> str | None:
    """With no map, naming any system is the player's word that it is a legal one."""
    return system if game.systems or system is None else exploration.ANYWHERE


def _explorable(game: Game, card: str | None, *among: decks.Deck) -> CardId | None:
    if not among[0].cards(game):
        raise Refused("Exploration needs Prophecy of Kings, which is not among this game's sets.")
    return _maybe(game, card, *among, what="exploration card")


def explore_planet(game: Game, seat: Seat, planet: str, deck: str | None = None, card: str | None = None) -> None:
    traits = [each for id, each in decks.EXPLORATION.items() if id != exploration.FRONTIER]
    begin(game, seat, [exploration.ChoosePlanet(seat, deck, _explorable(game, card, *traits))], planet=planet)


def explore_frontier(game: Game, seat: Seat, system: str, card: str | None = None) -> None:
    named = _explorable(game, card, decks.EXPLORATION[exploration.FRONTIER])
    begin(game, seat, [exploration.ChooseFrontier(seat, named)], system=_on_map(game, system))


def _only_at_a_table(game: Game, instead: str) -> None:
    if not game.companion:
        raise Refused(f"That is for a companion game. In a full game {instead}")


def reveal_agenda(
    game: Game, seat: Seat, agenda: str | None = None, speaker: Seat | None = None, *, outside: bool = False
) -> None:
    if not outside or agenda or speaker is not None:
        _only_at_a_table(game, "I reveal the agendas. For a vote that a card calls, use `outside:True` alone.")
    named = _maybe(game, agenda, decks.AGENDAS, what="agenda")
    drawing = answers.on_topic(game, seat, "card") if named else None
    if named and drawing and any(option.id == named for option in answers.prompt_of(game, drawing).options):
        answers.answer(game, seat, drawing.id, [named])  # the replacement for one that was discarded
        return
    steps = revealing.reveal(seat, named, speaker if game.companion else game.speaker, outside=outside)
    begin(game, seat, _interrupting(game, steps))


def _interrupting(game: Game, steps: Steps) -> Steps:
    """In a full game, the round waits for what a card sets off."""
    return steps if game.companion else [Enter("interruption", steps, frames.PLAY)]


def vote(game: Game, seat: Seat, outcome: str, votes: int | None = None, extra: int | None = None) -> None:
    """Fill in a ballot afresh. With the votes given, or an abstention, it is cast too."""
    asked = answers.on_topic(game, seat, "outcome", "votes", "extra", CAST, CHANGE.id, "tie")
    if asked is None or motion.current(game) is None:
        raise Refused(_why_no_ballot(game, seat))
    outcome = str(seat) if names.words(outcome) in (("me",), ("myself",)) else outcome
    if answers.prompt_of(game, asked).topic == "tie":
        answers.answer_typed(game, seat, {"tie": outcome})
        return
    game.room.plans.get(asked.track.serial, {}).pop(seat, None)
    answers.answer_typed(game, seat, {"extra": BACK.id, "votes": BACK.id})
    answers.answer_typed(game, seat, {"outcome": "abstain" if votes == 0 else outcome})
    if extra:
        answers.answer_typed(game, seat, {"votes": "extra", "extra": str(extra)})
    if votes and (counting := answers.on_topic(game, seat, "votes")):
        answers.answer(game, seat, counting.id, voting.picks_for(answers.prompt_of(game, counting), votes))
    answers.answer_typed(game, seat, {CAST: CAST})


def _why_no_ballot(game: Game, seat: Seat) -> str:
    under_vote = motion.current(game)
    if under_vote is None or under_vote.counted:
        return "No vote is open. `/agenda reveal` starts one."
    if reason := motion.MAY_VOTE.forbidden_by(game, seat):
        return f"You cannot vote on this agenda ({reason})."
    return "You have already voted." if seat in under_vote.ballots else "It is not your turn to vote yet."


def bar_voter(game: Game, seat: Seat, barred: Seat) -> None:
    steps: Steps = [ChooseAction(seat, revealing.MENU, revealing.table.face, "No vote is open.")]
    begin(game, seat, steps, action=f"{revealing.table.face}/bar", player=str(barred))


def discard_agenda(game: Game, seat: Seat) -> None:
    steps: Steps = [ChooseAction(seat, revealing.MENU, revealing.table.face, "No vote is open.")]
    begin(game, seat, steps, action=f"{revealing.table.face}/discard", confirm="yes")


def hush(game: Game, person: int) -> None:
    """Remind someone who talks during a silence. Refused if they may talk, or have been reminded this agenda."""
    mark = game.recall(sitting.Sitting).mark
    reason = sitting.MAY_TALK.forbidden_by(game, game.seat_of(person))
    if game.stage is not Stage.PLAYING or reason is None or game.room.hushed.get(person) == mark:
        raise Refused("No reminder is due.")
    game.room.hushed = {other: at for other, at in game.room.hushed.items() if at == mark} | {person: mark}
    game.move.replies.append(f"🤫 {reason}: only the speaker may talk now. Declaring a card or an ability is fine.")


def is_silent(game: Game) -> bool:
    return game.stage is Stage.PLAYING and not sitting.MAY_TALK(game, None)


def reveal_objective(game: Game, seat: Seat, objective: str | None = None) -> None:
    _only_at_a_table(game, "I reveal objectives in the status phase, and `/edit objective` adds one by hand.")
    named = _maybe(game, objective, decks.STAGE_1, decks.STAGE_2, what="public objective")
    if named and answers.on_topic(game, seat, "revealed"):
        answers.answer_typed(game, seat, {"revealed": named})
    else:
        begin(game, seat, [objectives.reveal_next(seat, named)])


def score_objective(game: Game, seat: Seat, objective: str) -> None:
    if game.companion:
        begin(game, seat, [objectives.ChooseObjective(seat)], objective=objective)
    elif answers.on_topic(game, seat, "objective"):
        answers.answer_typed(game, seat, {"objective": objective})
    else:
        raise Refused("You cannot score now. I will ask you when you can; `/objective list` shows your progress.")


def draw_secret(game: Game, seat: Seat) -> None:
    begin(game, seat, _interrupting(game, [objectives.DrawSecrets(seat)]))


def neuraloop(game: Game, seat: Seat, purge: str | None = None, deck: str | None = None) -> None:
    asked = answers.on_topic(game, seat, "purge", "deck")
    if asked is None:
        _reopen_last_reveal(game, seat)
    elif purge is not None and BACK in answers.prompt_of(game, asked).exits:
        answers.answer(game, seat, asked.id, [BACK.id])
    if purge is not None:
        keep = names.matches(purge, {0: ("keep", "pass", "none")})
        answers.answer_typed(game, seat, {"purge": "keep" if keep else _held_relic(game, seat, purge).name})
    if deck is not None:
        answers.answer_typed(game, seat, {"deck": deck})


def _reopen_last_reveal(game: Game, seat: Seat) -> None:
    """The bot cannot have waited for an owner that it did not know of, so they may still answer the last reveal."""
    _, claim = _own_relic(game, seat, NEURALOOP)
    last = next((card.id for card in reversed(objectives.public(game))), None)
    if not game.companion or last is None or last in game.recall(Heard).objectives or objectives.scorers(game, last):
        raise Refused("No objective is being revealed. When one is, I will wait for your answer.")
    if claim:
        relics.claim(game, seat, NEURALOOP)
    begin(game, seat, [Enter("reveal", [objectives.Reveal(last)], objectives.HELD)])


def next_phase(game: Game, seat: Seat, to: Phase | None = None) -> None:
    _only_at_a_table(game, "the phases follow by themselves. `/todo` shows what play is waiting for.")
    if to is None and answers.on_topic(game, seat, "status"):
        return  # the status phase is not finished: its question is shown again
    begin(game, seat, companion.next_phase(seat, to))


def roll(game: Game, seat: Seat, number: int = 1, hits_on: int | None = None, reason: str | None = None) -> None:
    if not 1 <= number <= MOST_DICE:
        raise Refused(f"Roll from 1 to {MOST_DICE} dice.")
    results = [dice.roll(game, "a die roll") for _ in range(number)]
    shown = ", ".join(f"**{result}**" if result >= (hits_on or 0) else str(result) for result in results)
    hits = f": {count(sum(result >= hits_on for result in results), 'hit')} on {hits_on}" if hits_on else ""
    game.tell(f"🎲 {game.name(seat)} rolls {shown}{f' ({plain(reason)})' if reason else ''}{hits}.")
