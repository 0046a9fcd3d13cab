"""Bodies that are not like a man's: heads, hides that differ by part, and flesh that grows back."""

from firstblow.kernel.combat.ground import gap
from firstblow.kernel.model.codes import NO_NUMBER, NOBODY, Condition, Facing, Purpose, Stance
from firstblow.kernel.model.definitions import Effect, Power, Profile
from firstblow.kernel.model.dice import check, happens
from firstblow.kernel.model.event_codes import Happening
from firstblow.kernel.model.figures import (
    full_hit_points,
    grade_of,
    hit_points,
    is_active,
    is_below,
    profile_of,
    weapon_of,
)
from firstblow.kernel.model.log import note_check, note_condition, note_hit_points
from firstblow.kernel.model.power_codes import Affects, Occasion, Trigger
from firstblow.kernel.model.state import Fight, Lasting
from firstblow.kernel.powers.lasting import is_in_force, kind_of, lay, lay_state, wipe
from firstblow.kernel.powers.triggers import provoke

HALF = 50  # Per cent.


def is_occasion(fight: Fight, index: int, occasion: int) -> bool:
    if occasion == 0:
        return True
    figure = fight.figures[index]
    now = (
        (Occasion.CHARGING if figure.stance == Stance.CHARGING else Occasion.NOT_CHARGING)
        | (Occasion.HOLDING if figure.conditions & Condition.HOLDING else Occasion.NOT_HOLDING)
        | (Occasion.OUTDOORS if fight.setting.outdoors else Occasion.INDOORS)
        | (Occasion.DAYLIGHT if fight.setting.daylight else Occasion.DARKNESS)
    )
    if fight.clock.free_segment > 0:
        now |= Occasion.SURPRISE
    if occasion & Occasion.HURT and is_below(fight, index, HALF):
        now |= Occasion.HURT
    return occasion & now == occasion


def is_due(fight: Fight, index: int, power: Power) -> bool:
    if power.facing == NOBODY:
        return is_occasion(fight, index, power.occasion)
    for place in range(fight.clock.lasting_count):
        shown = fight.lasting[place]
        foe = fight.figures[shown.figure]
        near = foe.side != fight.figures[index].side and gap(fight, index, shown.figure) <= power.reach
        if shown.kind == power.facing and near and is_active(foe):
            return is_occasion(fight, index, power.occasion)
    return False


def heads_by_wounds(fight: Fight, index: int) -> int:
    profile = profile_of(fight, index)
    left = max(hit_points(fight, index), 0)
    return min((left + profile.head_points - 1) // profile.head_points, profile.attack_count)


def heads_of(fight: Fight, index: int) -> int:
    """Those that die in this moment still bite in it."""
    dying = 0
    for place in range(fight.clock.lasting_count):
        mark = fight.lasting[place]
        if mark.figure == index and mark.condition == Condition.MAIMED and not is_in_force(fight, place):
            dying += mark.strength
    return heads_by_wounds(fight, index) + dying


def lose_heads(fight: Fight, index: int, count: int, by: int, harm: int) -> None:
    if count > 0 and hit_points(fight, index) > 0:
        mark = lay(fight, index, kind_of(fight, Condition.MAIMED), int(count), 0, by)
        note_condition(fight, Happening.CONDITION, by, index, mark, 0)
        for _ in range(count):
            provoke(fight, index, Trigger.MAIMED, by, harm)


def grow(fight: Fight, index: int, amount: int) -> None:
    figure = fight.figures[index]
    figure.full_hit_points = full_hit_points(fight, index) + amount
    left = hit_points(fight, index)
    note_hit_points(fight, Happening.GROWS, index, index, amount, left, figure.full_hit_points)


def regrow_head(fight: Fight, lasting: Lasting) -> None:
    """The lost head comes back, and a new one with it if the body has room."""
    index, profile = lasting.figure, profile_of(fight, lasting.figure)
    figure = fight.figures[index]
    figure.wounds = max(figure.wounds - profile.head_points, 0)
    if full_hit_points(fight, index) < profile.attack_count * profile.head_points:
        grow(fight, index, profile.head_points)
    else:
        lasting.strength = 0


def put_off_regeneration(fight: Fight, index: int) -> None:
    lay_state(fight, index, Condition.TORN, 0, NOBODY).rounds = profile_of(fight, index).regeneration_wait


def armour_of_part(fight: Fight, index: int, target: int, facing: Facing) -> int:
    """Steps worse than in front."""
    profile = profile_of(fight, target)
    if fight.figures[index].conditions & Condition.SWALLOWED:
        return profile.inner_armour
    return (
        profile.rear_armour
        if facing == Facing.REAR
        else profile.flank_armour
        if facing == Facing.FLANK
        else 0
    )


def class_of_suit(profile: Profile) -> int:
    """The armour class that its armour alone would give."""
    return profile.armour_class + profile.dexterity_armour + profile.shield + profile.ring_armour


def plus_of_armour(profile: Profile) -> int:
    return max(profile.armour_type + min(profile.shield, 1) - class_of_suit(profile), 0)


def is_mighty_enough(fight: Fight, index: int, target: int) -> bool:
    """For one whose entry says which monsters can harm it."""
    profile, hit_dice = profile_of(fight, target), grade_of(fight, fight.figures[index]).hit_dice
    magical = profile_of(fight, index).magical and hit_dice >= profile.hit_by_magical_dice
    return magical or hit_dice >= profile.hit_by_dice


def is_spared(fight: Fight, index: int, effect: Effect) -> bool:
    """Magic may save armour or a weapon from ruin."""
    plus = plus_of_armour(profile_of(fight, index))
    if not fight.edition.conditions[effect.condition].affects & Affects.ARMOUR_LOST:
        plus = weapon_of(fight, index).plus
    return plus > 0 and happens(fight, plus * effect.spared_a_plus, index, NOBODY)


def daunt(fight: Fight, index: int) -> None:
    """A check of one figure's morale. It runs if it fails."""
    morale = profile_of(fight, index).morale
    if morale > 0 and fight.house.morale and not fight.figures[index].conditions & Condition.ROUTED:
        die = check(fight, 1, fight.edition.morale.die, morale + 1, Purpose.CHANCE, index, NOBODY)
        note_check(fight, Happening.DAUNTED, index, NOBODY, 0, die, morale, NO_NUMBER)
        if die > morale:
            rout = lay_state(fight, index, Condition.ROUTED, 0, NOBODY)
            note_condition(fight, Happening.CONDITION, index, index, rout, 0)


def may_go_berserk(fight: Fight, unrest: Lasting) -> None:
    if happens(fight, unrest.strength, unrest.figure, NOBODY):
        wipe(fight, unrest)
        rage = lay_state(fight, unrest.figure, Condition.BERSERK, 0, NOBODY)
        note_condition(fight, Happening.CONDITION, unrest.figure, unrest.figure, rage, 0)
