"""A creature's armour and weapons, looked up and completed."""

from collections.abc import Sequence

from firstblow.creatures.changing import changed
from firstblow.creatures.creature import Arm, Creature, Worn
from firstblow.creatures.item_powers import launchers
from firstblow.creatures.magic import know_innate
from firstblow.creatures.outfit import bearer_of, is_wearing, shield_steps, weapon_item
from firstblow.creatures.rules import Rules, own_entry
from firstblow.kernel.model.codes import Feature, Source
from firstblow.plumbing.document import Mistakes
from firstblow.plumbing.errors import InputError
from firstblow.plumbing.names import hint, squash
from firstblow.plumbing.notation import Dice
from firstblow.rulebook.forms import given_in, one_name
from firstblow.rulebook.item_names import Key, name_key, weapon_item_names, words_of
from firstblow.rulebook.items import Bearer
from firstblow.rulebook.monster_forms import WeaponForm
from firstblow.rulebook.weapons import find_weapon

USUAL_MOVE = 12  # Inches.
LIGHTER = 3  # Inches; magic armour is in the next band of movement (DMG p. 28).
ANY_WEAPON = Dice(1, 6)  # What every blow does in the original game.


def _with_items(creature: Creature, worn: Worn) -> Worn:
    items = [each.item for each in creature.possessions if each.works]
    if creature.spec.move is None:
        worn = worn._replace(move=max([worn.move, *(each.move or 0 for each in items)]))
    if creature.spec.ac is not None:
        return worn
    for item in items:
        if item.ac is not None and creature.body:  # His own armour class is still to be counted.
            gain = max(creature.body.armour_class - item.ac, 0)
            worn = worn._replace(armour_class=worn.armour_class - gain)
        elif item.ac is not None and item.ac - worn.nimbleness < worn.armour_class:
            worn = worn._replace(armour_class=item.ac - worn.nimbleness, shield=0)
    steps = sum(each.armour for each in items if not is_wearing(creature, each.armour_unless))
    return worn._replace(armour_class=worn.armour_class - steps, ring_armour=steps)


def dressed(creature: Creature, mistakes: Mistakes) -> Creature:
    """A written `ac` is final. Otherwise it follows from armour, shield and Dexterity."""
    stats, tables = creature.stats, creature.rules.tables
    move = USUAL_MOVE if stats.move is None else stats.move
    bare, armour_type = tables.figures.worst_armour_class, None
    shield = shield_steps(stats)
    with mistakes.at("armour"):
        if stats.armour:
            name, plus = stats.armour.value
            armour = tables.armour(name)
            bare, armour_type = armour.ac - plus, max(2, armour.ac - min(shield, 1))
            if stats.move is None and armour.move_cap:
                move = min(move, armour.move_cap + (LIGHTER if plus > 0 else 0))
    steps = tables.dexterity(stats.dexterity)[1] if stats.dexterity else 0
    armour_class = bare - shield - steps if creature.written_ac is None else creature.written_ac
    return changed(creature, worn=_with_items(creature, Worn(armour_class, armour_type, shield, steps, move)))


def complete_weapon(
    written: WeaponForm, rules: Rules, advice: str = "", bearer: Bearer | None = None
) -> WeaponForm:
    """The figures that were written, over those of the weapon of that name."""
    given = given_in(written)
    own = own_entry(rules.library.weapons, written.name)
    item = weapon_item(written.name, rules, bearer or Bearer())
    try:
        known = (
            own[1].model_copy(update={"name": own[0]})
            if own
            else item.weapons[0]
            if item and item.weapons
            else find_weapon(written.name, rules.tables.name)
        )
    except InputError as error:
        if written.damage is not None:
            return written
        if written.speed is not None or written.ranges:
            stop = "" if error.suggestions else "."
            raise InputError(f"{error}{stop} For a weapon of your own, give its damage") from None
        one_name("weapon", written.name)
        if not error.suggestions and (near := hint(written.name, weapon_item_names(rules.tables.name))):
            raise InputError(f"no weapon '{written.name[:40]}'{near}") from None
        if advice and not error.suggestions:
            raise InputError(f"{error}; {advice}") from None
        raise
    if written.damage is not None:
        given.setdefault("damage_large", written.damage)
    return known.model_copy(update=given | {"name": known.name if len(given) == 1 or item else written.name})


def _arm(creature: Creature, weapon: WeaponForm) -> Arm:
    gifts = [each.model_copy(update={"name": each.name or weapon.name}) for each in weapon.powers]
    if rider := weapon.on_hit:
        gifts.append(rider.model_copy(update={"source": Source.ON_HIT, "name": rider.name or "its touch"}))
    return Arm(weapon, tuple(know_innate(creature, each) for each in gifts))


def own_attack(creature: Creature, written: WeaponForm, advice: str = "") -> Arm:
    """An attack that does nothing by itself is the weapon of that name."""
    acts = written.damage is not None or written.on_hit or written.powers
    arm = _arm(
        creature, written if acts else complete_weapon(written, creature.rules, advice, bearer_of(creature))
    )
    return arm._replace(outright=written.damage is not None and creature.spec.attacks is not None)


def declared_first(creature: Creature, carried: Sequence[Arm], named: str) -> list[Arm]:
    def is_it(arm: Arm) -> bool:
        return name_key(arm.weapon.name) == name_key(named) and bool(words_of(named))

    if any(map(is_it, carried)):
        return sorted(carried, key=lambda each: not is_it(each))
    wanted = squash(named)
    if not any(f"({named.casefold()})" in each.weapon.name for each in carried):
        wanted = squash(complete_weapon(WeaponForm(name=named), creature.rules).name)
    if not any(wanted in squash(each.weapon.name) for each in carried):
        raise InputError(f"{creature.name} does not carry '{named}'; add it under weapon")
    return sorted(carried, key=lambda each: wanted not in squash(each.weapon.name))


def _other_forms(creature: Creature) -> dict[Key, str]:
    """What may be listed as a weapon, and only says how another is to be wielded."""
    forms = {
        name_key(each.written.name): each.item.name for each in creature.possessions if each.item.shot_from
    }
    for item in (each.item for each in creature.possessions):
        names = [item.name] if item.shot_from else [each.name for each in item.weapons[1:]]
        forms |= {name_key(name): name for name in names}
    return forms


def _with_magic_arms(creature: Creature, carried: list[Arm]) -> list[Arm]:
    """Weapons that are listed as items, the other ways to wield any, and magic ammunition."""
    items = [each.item for each in creature.possessions]
    names = {each.weapon.name for each in carried}
    more = {each.name: each for item in items for each in item.weapons if each.name not in names}
    carried = [*carried, *map(Arm, more.values())]
    bows = [each.weapon for each in carried]
    for item in (each for each in reversed(items) if each.shot_from):
        for loaded in launchers(item, bows):
            first = next(place for place, each in enumerate(carried) if each.weapon.kind == loaded.kind)
            carried.insert(len(carried) if item.kept_back else first, Arm(loaded))
    return carried


def _with_usual_attack(creature: Creature) -> Creature:
    """For one of whom no weapon or attack is written. A character's empty hands are left empty."""
    stats, all_alike = creature.stats, creature.rules.tables.weapon_damage
    has_nothing = not (creature.careers or stats.missile or stats.powers or stats.spells or stats.items)
    if not (has_nothing or all_alike):
        return creature
    damage = all_alike or ANY_WEAPON
    if has_nothing:
        note = f"{creature.name} has no attack written, and strikes once a round for {damage}."
        creature = changed(creature, notes=(*creature.notes, note))
    return changed(creature, natural=(Arm(WeaponForm.model_validate({"damage": damage})),))


def armed(creature: Creature, mistakes: Mistakes) -> Creature:
    stats, carried, natural, missile = creature.stats, [], [], None
    forms = _other_forms(creature)
    for place, written in enumerate(stats.weapon):
        if name_key(written.name) in forms:
            continue
        with mistakes.at("weapon", place):
            arm = _arm(creature, complete_weapon(written, creature.rules, bearer=bearer_of(creature)))
            carried.append(arm._replace(outright=written.damage is not None))
    carried = _with_magic_arms(creature, carried)
    for place, written in enumerate(stats.weapon):
        for arm in [each for each in carried if each.weapon.name == forms.get(name_key(written.name))]:
            carried.insert(place, carried.pop(carried.index(arm)))
    with mistakes.at("plan"):
        for named in reversed([each.with_ for each in stats.plan if each.with_]):
            carried = declared_first(creature, carried, named)
    with mistakes.at("declare", "with"):
        if stats.declare and stats.declare.with_:
            carried = declared_first(creature, carried, stats.declare.with_)
    for place, written in enumerate([*(stats.attacks or []), *stats.other_attacks]):
        with mistakes.at("attacks", place):
            natural.append(own_attack(creature, written, "give a natural attack its damage, like 'claw 1d4'"))
    with mistakes.at("missile"):
        if stats.missile and (own := own_attack(creature, stats.missile)).weapon.ranges:
            missile = own
    creature = changed(creature, carried=tuple(carried), natural=tuple(natural), own_missile=missile)
    return creature if stats.weapon or carried or stats.attacks is not None else _with_usual_attack(creature)


def wielding(creature: Creature, names: Sequence[str]) -> Creature:
    """With the weapons so named before the others that it carries."""
    order = sorted(creature.carried, key=lambda each: [*names, each.weapon.name].index(each.weapon.name))
    return changed(creature, carried=tuple(order))


def with_best_drawn(creature: Creature) -> Creature:
    """Against a foe that only silver or magic hits. A weapon that is declared stays in hand."""
    kept = len(creature.spec.weapons_named)
    rest = sorted(
        creature.carried[kept:],
        key=lambda each: (-max(each.weapon.plus, 0), Feature.SILVER not in each.weapon.features),
    )
    carried = (*creature.carried[:kept], *rest)
    return creature if carried == creature.carried else changed(creature, carried=carried)
