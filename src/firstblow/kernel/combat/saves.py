"""Saving throws, magic resistance and immunity."""

from firstblow.kernel.combat.sight import is_as_if_blind, is_lost_to_sight
from firstblow.kernel.model.codes import NO_NUMBER, Aim, Harm, OnSave, Outcome, Purpose, Quirk, Save
from firstblow.kernel.model.definitions import Effect, Power
from firstblow.kernel.model.dice import check
from firstblow.kernel.model.event_codes import Happening
from firstblow.kernel.model.figures import grade_of, profile_of
from firstblow.kernel.model.log import note_check, note_power, note_power_roll
from firstblow.kernel.model.modifiers import modifier, own_modifier
from firstblow.kernel.model.power_codes import Affects, Trigger
from firstblow.kernel.model.scores import lent_grade
from firstblow.kernel.model.state import Fight
from firstblow.kernel.powers.triggers import provoke
from firstblow.kernel.powers.wards import absorbs_power

TENTHS = 10
PER_CENT_A_PIP = 5


def needed_to_save(fight: Fight, index: int, save: Save, bonus: int, against: int, harm: int) -> int:
    figure = fight.figures[index]
    needed = grade_of(fight, figure).saves[save] - bonus
    if figure.modified or (against >= 0 and fight.figures[against].modified & Affects.FOES_SAVES):
        needed = modified_save(fight, index, save, bonus, against, harm)
    if is_as_if_blind(fight, index, index):
        needed += fight.edition.unseen_penalty
    return max(needed, fight.edition.least_save)


def modified_save(fight: Fight, index: int, save: Save, bonus: int, against: int, harm: int) -> int:
    if bonus < 0 and modifier(fight, index, Affects.LAST_SAVE, against, harm & Harm.POISON) > 0:
        bonus = 0
    if against >= 0:
        bonus += modifier(fight, against, Affects.FOES_SAVES, index, harm)
    bonus += modifier(fight, index, Affects.SAVES, against, harm)
    bonus += own_modifier(fight, index, Affects.RING_SAVES)
    needed = min(
        grade_of(fight, fight.figures[index]).saves[save], lent_grade(fight, index, harm).saves[save]
    )
    return needed - bonus


def makes_save(fight: Fight, index: int, save: Save, bonus: int, against: int, harm: int) -> bool:
    made = rolls_save(fight, index, save, needed_to_save(fight, index, save, bonus, against, harm), against)
    if not made:
        provoke(fight, index, Trigger.FAILS_SAVE, index, harm)
    return made


def rolls_save(fight: Fight, index: int, save: Save, needed: int, against: int) -> bool:
    die = check(fight, 1, 20, needed, Purpose.SAVE, index, against)
    kind = Happening.SAVED if die >= needed else Happening.FAILED_SAVE
    note_check(fight, kind, index, against, save, die, needed, NO_NUMBER)
    return die >= needed


def is_sheltered_from(power: Power, effect: Effect) -> bool:
    """Cover helps against areas and damaging spells (DMG p. 65), not against a bite."""
    if power.aim == Aim.FOES or power.aim == Aim.BURST:
        return True
    return effect.outcome == Outcome.DAMAGE and power.harm & Harm.MAGIC != 0 and not power.needs_hit


def tenths_spared(fight: Fight, index: int) -> int:
    """Of a spell that is partly turned."""
    return fight.turned if fight.turned == 0 or index == fight.caught[0] else TENTHS - fight.turned


def saves_where_none_is_allowed(fight: Fight, index: int, power: Power, user: int) -> bool:
    chances = modifier(fight, index, Affects.LAST_SAVE, user, power.harm)
    if fight.turned > 0 and power.effects[0].outcome != Outcome.DAMAGE:
        chances += tenths_spared(fight, index)
    for place in range(power.effect_count if chances > 0 else 0):
        if power.effects[place].on_save != OnSave.NO_SAVE:
            return False
    return chances > 0 and rolls_save(fight, index, power.save, 21 - chances, user)


def bonus_against(fight: Fight, index: int, power: Power, effect: Effect) -> int:
    bonus = effect.save_modifier
    if power.crowd > 0:
        own, foes = fight.figures[index].side, fight.figures[fight.in_hand.user].side
        bonus += 1 if fight.sides[own].active > power.crowd * fight.sides[foes].active else 0
    if fight.turned > 0:
        bonus += power.save_alone + tenths_spared(fight, index)
    elif fight.caught_count <= 2:
        bonus += power.save_alone if fight.caught_count == 1 else power.save_paired
    elif fight.caught_count == 3:
        bonus += power.save_of_three
    return bonus + profile_of(fight, index).cover if is_sheltered_from(power, effect) else bonus


def is_immune_to(fight: Fight, index: int, by: int, harm: int) -> bool:
    return profile_of(fight, index).immune & harm != 0 or modifier(fight, index, Affects.IMMUNE, by, harm) > 0


def is_immune(fight: Fight, index: int, power: Power, user: int) -> bool:
    needed = max(
        profile_of(fight, index).hit_only_by, modifier(fight, index, Affects.NEEDS_PLUS, user, power.harm)
    )
    if power.plus < needed or is_immune_to(fight, index, user, power.harm):
        return True
    if power.harm & Harm.GAZE and is_lost_to_sight(fight, index, user):
        return True
    return 0 < power.level <= modifier(fight, index, Affects.GLOBE, user, power.harm)


def magic_resistance(fight: Fight, index: int, power: Power, user: int) -> int:
    """Per cent, against a caster of this level."""
    chance = modifier(fight, index, Affects.MAGIC_RESISTANCE, user, power.harm)
    if chance == 0 or not power.harm & Harm.MAGIC:
        return 0
    chance += PER_CENT_A_PIP * modifier(fight, user, Affects.FOES_SAVES, index, power.harm)
    return chance + fight.edition.resistance_step * (fight.edition.resistance_level - power.caster_level)


def resists(fight: Fight, index: int, power_index: int, user: int, chance: int) -> bool:
    die = check(fight, 1, 100, chance + 1, Purpose.MAGIC_RESISTANCE, index, user)
    kind = Happening.RESISTED if die <= chance else Happening.RESISTANCE_FAILS
    note_power_roll(fight, kind, index, user, power_index, die, chance)
    return die <= chance


def gets_through(fight: Fight, index: int, power_index: int, user: int) -> bool:
    power = fight.powers[power_index]
    if index == user:
        return fight.turned == 0 or not saves_where_none_is_allowed(fight, index, power, user)
    figure = fight.figures[index]
    guarded = figure.modified | figure.quirks & Quirk.HIDE | power.harm & Harm.GAZE
    return not guarded or gets_past_defences(fight, index, power_index, user)


def gets_past_defences(fight: Fight, index: int, power_index: int, user: int) -> bool:
    power = fight.powers[power_index]
    hostile = fight.figures[index].side != fight.figures[user].side
    if hostile:
        provoke(fight, index, Trigger.STRUCK, user, power.harm)
    if is_immune(fight, index, power, user):
        note_power(fight, Happening.IMMUNE, index, user, power_index, 0)
        return False
    if hostile and (
        absorbs_power(fight, index, user, power) or saves_where_none_is_allowed(fight, index, power, user)
    ):
        return False
    chance = modifier(fight, index, Affects.RESISTANCE, user, power.harm)
    if chance > 0 and resists(fight, index, power_index, user, chance):
        return False
    chance = magic_resistance(fight, index, power, user)
    return chance <= 0 or not resists(fight, index, power_index, user, chance)
