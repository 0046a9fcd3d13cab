"""Effects that undo others: dispelling, cures, and bringing back the slain."""

from firstblow.kernel.model.codes import NOBODY, Condition, Deed, Harm, Purpose, Stance, Status
from firstblow.kernel.model.definitions import Effect, Power
from firstblow.kernel.model.dice import check
from firstblow.kernel.model.event_codes import Happening
from firstblow.kernel.model.figures import hit_points, plan
from firstblow.kernel.model.log import mention, note_power_roll
from firstblow.kernel.model.modifiers import is_within
from firstblow.kernel.model.state import Fight, Lasting
from firstblow.kernel.powers.lasting import lift, wipe


def is_dispelled(
    fight: Fight, power: Power, effect: Effect, user: int, laid: int, maker: int, on: int
) -> bool:
    edition, magic = fight.edition, fight.powers[laid]
    if not magic.harm & Harm.MAGIC or not is_within(magic.harm, effect.harm, effect.not_harm):
        return False
    above = power.caster_level - magic.caster_level
    chance = edition.dispel_chance + above * (edition.dispel_above if above > 0 else edition.dispel_below)
    chance = 100 if maker == user else chance + effect.amount.bonus
    die = check(fight, 1, 100, chance + 1, Purpose.DISPELLING, user, on)
    note_power_roll(fight, Happening.DISPELLED, user, on, laid, die, chance)
    return die <= chance


def dispel(fight: Fight, index: int, power: Power, effect: Effect, user: int) -> None:
    """One roll for each power. Zones have had theirs as the spell arrived."""
    tried = NOBODY
    for place in range(fight.clock.lasting_count):
        lasting = fight.lasting[place]
        if lasting.figure != index or lasting.lifted or lasting.zone != NOBODY:
            continue
        if lasting.power != NOBODY and lasting.power != tried:
            tried = lasting.power
            if is_dispelled(fight, power, effect, user, tried, lasting.user, index):
                end_power_on(fight, index, tried)


def end_power_on(fight: Fight, index: int, power_index: int) -> None:
    for place in range(fight.clock.lasting_count):
        if fight.lasting[place].figure == index and fight.lasting[place].power == power_index:
            wipe(fight, fight.lasting[place])


def is_cured_by(fight: Fight, lasting: Lasting, effect: Effect) -> bool:
    if lasting.lifted or lasting.condition == Condition.WITHIN:
        return False
    if effect.condition != NOBODY:
        return lasting.kind == effect.condition
    laid_by = 0 if lasting.power == NOBODY else fight.powers[lasting.power].harm
    return (laid_by | fight.edition.conditions[lasting.kind].harm) & effect.harm != 0


def cure(fight: Fight, index: int, effect: Effect) -> None:
    for place in range(fight.clock.lasting_count):
        if fight.lasting[place].figure == index and is_cured_by(fight, fight.lasting[place], effect):
            lift(fight, fight.lasting[place])


def revive(fight: Fight, index: int, most: int) -> None:
    """With no more than so many hit points, if that is given."""
    figure = fight.figures[index]
    left = max(hit_points(fight, index), 1)
    figure.wounds = figure.full_hit_points - (min(left, most) if most > 0 else left)
    figure.status, figure.stance, figure.stricken = (
        Status.STANDING,
        Stance.NONE,
        figure.stricken & ~Harm.PETRIFICATION,
    )
    plan(figure, Deed.WAIT, NOBODY, NOBODY)
    fight.clock.unsettled = True
    mention(fight, Happening.RISES, index)
