"""Action cards whose action moves a command token, repeals a law or borrows a strategy card."""

from dataclasses import replace

from rules.core import action_cards, decks, galaxy, planets, strategy, tokens
from rules.core.action_cards import KIND
from rules.core.agenda import enacting, motion
from rules.core.effects import aims, borrowing, commands, placing, targets
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps

insubordination = Rule(KIND, "insubordination")


def _commanders(game: Game, use: Use) -> Prompt:
    return targets.player(
        game,
        "Who loses a token from their tactic pool?",
        targets.opponents(game, use.seat),
        "No other player has a tactic token.",
        lambda seat: None if game.players[seat].tactic else "their tactic pool is empty.",
    )


@action_cards.action(insubordination, _commanders, aim=aims.player)
def disobey(game: Game, use: Use) -> Steps:
    return [commands.ReturnTokens(int(use.target), 1, insubordination.name, ("tactic",))]


unexpected = Rule(KIND, "unexpected-action")


def _own_tokens(game: Game, use: Use) -> Prompt:
    text, nothing = "Which of your command tokens leaves the board?", "You have no command token on the board."
    return targets.system(game, text, tokens.on_board(game, use.seat), nothing)


@action_cards.action(unexpected, _own_tokens, aim=aims.system)
def lift_a_token(game: Game, use: Use) -> None:
    if system := game.systems.get(use.target):
        commands.lift(game, use.seat, system, unexpected.name)


jamming = Rule(KIND, "signal-jamming")


def _jammable(game: Game, use: Use) -> Prompt:
    """Both the player and the system are named before anyone decides on a Sabotage."""
    near = placing.near_fleets(game, use.seat)
    systems = [system for system in galaxy.systems(game) if system.id in near and not system.home]
    options = []
    for seat in targets.opponents(game, use.seat):
        who = planets.short_name(game, seat)
        for system in systems:
            place = galaxy.option(game, system, "they have a token there already." if seat in system.tokens else None)
            aliases = tuple(f"{who} in {alias}" for alias in place.aliases)
            id, label = f"{seat}/{system.id}", f"{who} in {place.label}"
            options.append(replace(place, id=id, label=label, aliases=aliases, group=game.label(seat)))
    nothing = "No non-home system with or next to your ships could take another player's token."
    marks = tuple(system.hex for system in systems if system.hex)
    return Prompt("Whose command token goes where?", options, "target", confirm=True, marks=marks, nothing=nothing)


def _jammed(game: Game, use: Use) -> str:
    seat, system = use.target.split("/")
    return f" on {game.name(int(seat))}, in {galaxy.name(game, game.systems[system])}"


@action_cards.action(jamming, _jammable, aim=_jammed)
def jam(game: Game, use: Use) -> Steps:
    seat, system = use.target.split("/")
    if int(seat) not in game.seating or system not in game.systems:
        return []
    return commands.mark(game, int(seat), game.systems[system], jamming.name)


def _laws(game: Game, use: Use) -> Prompt:
    options = decks.card_options(law.id for law in motion.laws(game))
    return Prompt("Which law do you discard?", options, "law", confirm=True, nothing="No law is in play.")


def _card_named(game: Game, use: Use) -> str:
    return f" on **{cards.entry_of(use.target).name}**"


@action_cards.action(Rule(KIND, "repeal-law"), _laws, aim=_card_named)
def repeal(game: Game, use: Use) -> None:
    if any(law.id == use.target for law in motion.laws(game)):
        enacting.repeal(game, use.target)


def _unspent(game: Game, use: Use, *, secondary: bool = False) -> Prompt:
    options = []
    for card in strategy.in_game(game):
        held = game.cards.get(card.face)
        why_not = "it is exhausted." if held and held.holder is not None and held.exhausted else None
        if secondary and not why_not:
            why_not = borrowing.why_not_secondary(game, use.seat, card.face)
        detail, aliases = card.secondary if secondary else card.summary, (card.name, str(card.initiative))
        options.append(Option(card.face, strategy.title(card.face), detail or "", aliases=aliases, why_not=why_not))
    text = f"Which strategy card's {'secondary' if secondary else 'primary'} ability do you resolve?"
    nothing = "No readied or unchosen strategy card has an ability that you could resolve."
    return Prompt(text, options, "card", confirm=True, nothing=nothing)


@action_cards.action(Rule(KIND, "overrule"), _unspent, aim=_card_named)
def overrule(game: Game, use: Use) -> Steps:
    return [borrowing.BorrowPrimary(use.seat, use.target)]


@action_cards.action(Rule(KIND, "strategize"), lambda game, use: _unspent(game, use, secondary=True), aim=_card_named)
def strategize(game: Game, use: Use) -> Steps:
    return [borrowing.BorrowSecondary(use.seat, use.target)]
