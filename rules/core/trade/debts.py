"""Debts: a public reminder of what one player has promised another. They bind nobody."""

from rules.engine.state import Data, Game, Memory, Seat
from rules.engine.words import count


class Debt(Data):
    """`amount` is in trade goods."""

    debtor: Seat
    creditor: Seat
    amount: int


class Debts(Memory, tag="debts"):
    open: list[Debt] = []  # at most one between two players


def outstanding(game: Game) -> list[Debt]:
    return [debt for debt in game.recall(Debts).open if {debt.debtor, debt.creditor} <= set(game.seating)]


def owed(game: Game, debtor: Seat, creditor: Seat) -> int:
    return sum(debt.amount for debt in outstanding(game) if (debt.debtor, debt.creditor) == (debtor, creditor))


def add(game: Game, debtor: Seat, creditor: Seat, amount: int) -> None:
    """Debts in opposite directions cancel out."""
    net = owed(game, debtor, creditor) - owed(game, creditor, debtor) + amount
    others = [debt for debt in outstanding(game) if {debt.debtor, debt.creditor} != {debtor, creditor}]
    debt = Debt(debtor, creditor, net) if net > 0 else Debt(creditor, debtor, -net)
    game.memory(Debts).open = [*others, debt] if net else others


def describe(game: Game, debt: Debt) -> str:
    return f"{game.name(debt.debtor)} owes {game.name(debt.creditor)} {count(debt.amount, 'trade good')}."


def between(game: Game, one: Seat, other: Seat) -> str | None:
    """What one of two players owes the other, in words."""
    theirs = (debt for debt in outstanding(game) if {debt.debtor, debt.creditor} == {one, other})
    return next((describe(game, debt) for debt in theirs), None)


def forgive(game: Game, creditor: Seat, debtor: Seat) -> None:
    amount = owed(game, debtor, creditor)
    add(game, debtor, creditor, -amount)
    game.tell(f"{game.name(creditor)} writes off the {count(amount, 'trade good')} that {game.name(debtor)} owed.")
