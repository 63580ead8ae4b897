"""Two sides about to fight at 104, far from any home."""

from tests.support.tactics import Front

HIT, MISS = 10, 1


def facing(attackers, defenders, *factions, retreats=False, **choices):
    table = Front(*factions, **choices)
    table.place(table.a, attackers, "104")
    table.place(table.b, defenders, "104")
    if retreats:
        table.place(table.a, "infantry", "Saudor")
        table.place(table.b, "infantry", "Thibah")
    return table


def invading(troops, garrison, *factions, fleet="carrier", **choices):
    table = Front(*factions, **choices)
    table.place(table.a, f"{fleet}, {troops}", "104")
    table.place(table.b, garrison, "Tar'mann")
    return table


def left(table, where="104"):
    return table.units(table.a, where), table.units(table.b, where)


def deal(table, player, *ids):
    table.deal(player, *(f"action-cards:{id}" for id in ids))


def damage(table, *models):
    """Damage the oldest unit of each model."""
    for model in models:
        next(unit for unit in table.game.units.values() if unit.model == model).damaged = True


def damaged(table):
    return [unit.model for unit in table.game.units.values() if unit.damaged]
