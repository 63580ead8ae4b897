"""The Yin Brotherhood: abilities, units, technologies and notes."""

from rules import catalog
from rules.catalog.schema import FactionAbility, Technology
from rules.core import (
    faction_notes,
    facts,
    goods,
    technology,
    unit_options,
    units,
)
from rules.core.effects import fighting, losing, placing
from rules.core.effects.placing import Deploy, Replace
from rules.core.goods import Spend
from rules.core.production import Production
from rules.core.tactical import joint
from rules.core.tactical.combat import Combat, HitsTaken
from rules.core.tactical.hits import AimHit, Hits, inflict
from rules.core.tactical.joint import Activation
from rules.core.tactical.volleys import Kind
from rules.core.units import Fate, Loss
from rules.engine.abilities import ABILITIES, MAY_USE, Use
from rules.engine.hooks import CORE, Layer, Source, Value
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Seat, Unit
from rules.engine.steps import Steps
from rules.engine.windows import PASS

INFANTRY = "infantry"
ESCORTS = ("destroyer", "cruiser")  # the ships that give their lives

indoctrination = Rule("abilities", "indoctrination")
CONVERSIONS: Value[Seat, tuple[tuple[str, int], ...]] = Value(lambda game, seat: ((INFANTRY, 2),))  # with the influence

Rule("units", "moyins-ashes").gives_owner(CONVERSIONS, Layer.ADD, (("mech", 3),))


def _converts(game: Game, use: Use) -> dict[str, list[Unit]]:
    """The opposing infantry, by kind and owner."""
    foes = fighting.foes(game, use) if fighting.engaged(game, use, Kind.GROUND_COMBAT) else []
    return dict(units.grouped(unit for unit in foes if unit.model == INFANTRY))


def _whose(game: Game, groups: dict[str, list[Unit]], key: str) -> str:
    return f" of {game.label(groups[key][0].owner)}" * (len(groups) > 1)


def _conversions(game: Game, use: Use) -> Prompt:
    groups, options = _converts(game, use), []
    for model, cost in CONVERSIONS(game, use.seat) if groups else ():
        deploys = units.abilities_work(game, fighting.of(game, use).system, use.seat) and units.reinforcements(
            game, use.seat, model
        )
        if (model == INFANTRY or deploys) and goods.available(game, use.seat, "influence") >= cost:
            for key in groups:
                label = f"Indoctrinate 1{_whose(game, groups, key)} as {units.name(model)} ({cost} influence)"
                options.append(Option(f"{model} {key}", label, aliases=(model,)))
    text = f"**{indoctrination.name}** would replace 1 opposing infantry with a unit of yours."
    return Prompt(text, options, suggested=[option.id for option in options[:1]])


@indoctrination.reaction(Timing.AFTER, Combat, indoctrination.name, targets=_conversions)
def indoctrinate(game: Game, use: Use) -> Steps:
    model, key = use.target.split(" ", 1)
    swap: Steps = [
        Replace(unit.id, use.seat, model, indoctrination.name) for unit in _converts(game, use).get(key, [])[:1]
    ]
    cost = dict(CONVERSIONS(game, use.seat)).get(model)
    return [Spend(use.seat, cost, "influence", indoctrination.name, swap)] if swap and cost else []


def _martyrs(game: Game, use: Use, fight: Combat | None, name: str, effect: str) -> Prompt:
    present = {ship.model for ship in fight.own(game, use.seat)} if fight else set()
    options = [Option(model, f"{name} with a {model}", aliases=(model,)) for model in ESCORTS if model in present]
    text = f"**{name}** would destroy that ship of yours, for 1 hit {effect}."
    is_last = fight is not None and len(fight.forces(game, use.seat)) == 1
    return Prompt(text, options, suggested=[PASS.id] if is_last else [option.id for option in options[:1]])


def _sacrifice(game: Game, use: Use, name: str) -> Steps:
    ships = [ship for ship in fighting.of(game, use).own(game, use.seat) if ship.model == use.target]
    return losing.destroy(game, sorted(ships, key=unit_options.expendable)[:1], name, use.seat)


devotion = Rule("abilities", "devotion")


@devotion.reaction(
    Timing.AFTER,
    HitsTaken,
    devotion.name,
    targets=lambda game, use: _martyrs(
        game, use, fighting.after_a_space_round(game, use), devotion.name, "that you assign"
    ),
    says=lambda game, use: "",
)
def die_for_the_cause(game: Game, use: Use) -> Steps:
    aim = AimHit(use.seat, [ship.id for ship in fighting.foes(game, use)], Kind.SPACE_COMBAT, devotion.name)
    return [*cost, aim] if (cost := _sacrifice(game, use, devotion.name)) else []


impulse = Rule(technology.KIND, "impulse-core")


@impulse.reaction(
    Timing.AFTER,
    Combat,
    impulse.name,
    targets=lambda game, use: _martyrs(
        game, use, fighting.engaged(game, use, Kind.SPACE_COMBAT), impulse.name, "that spares fighters if it can"
    ),
)
def overload_the_core(game: Game, use: Use) -> Steps:
    fight, larger = fighting.of(game, use), [ship.id for ship in fighting.foes(game, use) if ship.model != "fighter"]
    hit = Hits(fight.opponents(use.seat)[0], use.seat, fight.kind, fight.system, None, 1, only=larger)
    return [*cost, *inflict(game, hit)] if (cost := _sacrifice(game, use, impulse.name)) else []


van_hauge = Rule("units", "van-hauge")


@van_hauge.on(Timing.AFTER, Loss)
def take_all_with_it(game: Game, source: Source, loss: Loss) -> Steps:
    wrecks = [unit for unit in loss.units if unit.model == "flagship" and unit.owner == source.owner]
    if loss.fate is not Fate.DESTROYED or not wrecks:
        return []
    return losing.destroy(game, units.ships(game, wrecks[0].system), van_hauge.name, source.owner)


mutagen = Rule("promissory-notes", "greyfire-mutagen")
stricken = Rule(CORE, "greyfire-stricken", name=mutagen.name)


def _involves_the_yin(game: Game, use: Use) -> bool:
    activation, yin = Activation.of(game, use.trigger), faction_notes.lender(game, mutagen)
    involved = activation.seat in facts.side(game, yin) or bool(units.at(game, activation.system, yin))
    return involved and not _is_stricken(game, yin)


def _is_stricken(game: Game, seat: Seat) -> bool:
    return Lasting(stricken.face, seat, joint.FRAME) in game.lasting


@faction_notes.reaction(mutagen, Timing.AFTER, Activation, _involves_the_yin)
def release_the_mutagen(game: Game, use: Use) -> None:
    yin = faction_notes.lender(game, mutagen)
    game.lasting.append(Lasting(stricken.face, yin, joint.FRAME))
    game.tell(f"{game.name(yin)} has no faction abilities or faction technologies in this action.")
    faction_notes.give_back(game, mutagen)


def is_of_their_faction(game: Game, source: Source, use: Use) -> bool:
    entry = catalog.faces.get(ABILITIES[use.ability].face) if use.seat == source.owner else None
    return isinstance(entry, FactionAbility) or (isinstance(entry, Technology) and bool(entry.faction))


stricken.forbids(MAY_USE, is_of_their_faction)

mutagen_omega = Rule("promissory-notes", "greyfire-mutagen-codex1")


def _turncoats(game: Game, use: Use) -> Prompt:
    yin = faction_notes.lender(game, mutagen_omega)
    groups = {key: alike for key, alike in _converts(game, use).items() if alike[0].owner != yin}
    keys = groups if groups and sum(unit.owner != yin for unit in fighting.foes(game, use)) >= 2 else ()
    options = [Option(key, f"{mutagen_omega.name} on 1 infantry{_whose(game, groups, key)}") for key in keys]
    return faction_notes.offer(mutagen_omega, options)


@faction_notes.reaction(
    mutagen_omega, Timing.AFTER, Combat, lambda game, use: bool(_turncoats(game, use).options), _turncoats
)
def turn_an_infantry(game: Game, use: Use) -> Steps:
    faction_notes.give_back(game, mutagen_omega)
    turned = _converts(game, use).get(use.target, [])[:1]
    return [Replace(unit.id, use.seat, INFANTRY, mutagen_omega.name) for unit in turned]


spinner, spinner_omega = Rule(technology.KIND, "yin-spinner"), Rule(technology.KIND, "yin-spinner-codex1")


def _has_produced(game: Game, source: Source, made: Production) -> bool:
    return made.seat == source.owner and bool(made.made) and not _is_stricken(game, made.seat)


@spinner.on(Timing.AFTER, Production)
def spin_one(game: Game, source: Source, made: Production) -> Steps:
    if made.granted or not _has_produced(game, source, made):
        return []
    here = [planet.id for planet in facts.planets_for_abilities(game, made.seat) if planet.system == made.system]
    return [Deploy(made.seat, INFANTRY, 1, spinner.name, planets=here)] if here else []


@spinner_omega.on(Timing.AFTER, Production)
def spin_two(game: Game, source: Source, made: Production) -> Steps:
    if not _has_produced(game, source, made):
        return []
    deploy = placing.on_own_planet(game, made.seat, INFANTRY, 2, spinner_omega.name, up_to=True)
    deploy.optional = True
    deploy.planets.sort(key=lambda id: game.planets[id].system != made.system)
    deploy.systems = [system.id for system in placing.fleets_of(game, made.seat)]
    return [deploy]
