"""Declarations, which come before the dice (DMG p. 65)."""

from firstblow.kernel.combat.attacks import farthest_shot
from firstblow.kernel.combat.ground import can_charge, charges_within_reach, gap, gap_to_foes, in_melee
from firstblow.kernel.combat.movement import front_rank, nearest_foe
from firstblow.kernel.combat.ranks import has_place
from firstblow.kernel.combat.targets import (
    Want,
    engage,
    has_target,
    is_exposed,
)
from firstblow.kernel.model.choices import Durations, Sequence, Targeting
from firstblow.kernel.model.codes import (
    ANYONE,
    HELPLESS,
    NOBODY,
    PACIFIED,
    REACH,
    Deed,
    Facing,
    Quirk,
    Stance,
    Status,
)
from firstblow.kernel.model.event_codes import Happening
from firstblow.kernel.model.figures import (
    can_brace,
    is_anyone_proof,
    is_attack,
    is_moving_up,
    is_plain_strike,
    plan,
    profile_of,
)
from firstblow.kernel.model.lists import put
from firstblow.kernel.model.log import mention
from firstblow.kernel.model.state import Fight, Figure
from firstblow.kernel.powers.casting import commit_to_spell
from firstblow.kernel.powers.zones import stop_short
from firstblow.kernel.round.plans import may_act
from firstblow.kernel.round.roll_call import take_stock
from firstblow.kernel.round.surprise import is_caught_off_guard
from firstblow.kernel.tactics.seam import begin_aiming, choose_approach, choose_foe, choose_mark


def admit_arrivals(fight: Fight) -> None:
    arrived = False
    for index in range(fight.clock.figure_count):
        figure = fight.figures[index]
        if figure.status == Status.AWAITED and figure.arrives <= fight.clock.round_number:
            figure.status, arrived = Status.STANDING, True
            stop_short(fight, index)
            mention(fight, Happening.ARRIVES, index)
    if arrived:
        take_stock(fight)


def forget_last_round(figure: Figure) -> None:
    figure.crowd = 0
    figure.foe = NOBODY
    figure.facing = Facing.FRONT
    figure.casts_now = figure.going_round = False
    figure.swept = figure.blocked = 0
    if figure.stance != Stance.CASTING:
        figure.stance = Stance.NONE
        if not figure.declared:
            plan(figure, Deed.STRIKE, ANYONE, NOBODY)


def lies_helpless(fight: Fight, figure: Figure) -> bool:
    """For the whole of the coming round, so that it has no plan to make."""
    if not figure.conditions & HELPLESS or fight.ruling.durations == Durations.SEGMENTS or figure.declared:
        return False
    plan(figure, Deed.WAIT, NOBODY, NOBODY)
    return True


def is_out_of_reach(fight: Fight, index: int) -> bool:
    target = fight.figures[index].target
    if target >= 0:
        return gap(fight, index, target) > REACH and not charges_within_reach(fight, target, index)
    return not fight.clock.close_quarters and not has_target(fight, index, REACH, Want.CASTERS_TOO)


def commit_to_approach(fight: Fight, index: int) -> None:
    figure = fight.figures[index]
    if figure.target < 0:
        figure.target = choose_foe(fight, index, front_rank(fight, index), 0, False)
    if figure.target < 0:
        figure.target = nearest_foe(fight, index)
    if figure.target == NOBODY:
        figure.deed = Deed.WAIT
    elif figure.deed == Deed.STRIKE or not figure.bidden:
        choose_approach(fight, index)
    if figure.deed == Deed.CHARGE and not (
        can_charge(fight, index, figure.target) and has_place(fight, index) and figure.stance == Stance.NONE
    ):
        figure.deed = Deed.CLOSE
    screen = REACH if gap_to_foes(fight, index) <= REACH else front_rank(fight, index)
    figure.going_round = is_moving_up(figure) and gap(fight, index, figure.target) > screen
    if figure.deed == Deed.CHARGE:
        figure.stance = Stance.CHARGING
        figure.charge_wait = fight.edition.rounds_between_charges + 1
        figure.quirks |= Quirk.UPKEEP
        fight.clock.needs |= Quirk.UPKEEP


def stance_for(deed: Deed) -> Stance:
    """For the deeds that are ways of striking."""
    if deed == Deed.BACKSTAB or deed == Deed.ASSASSINATE:
        return Stance.BACKSTABBING if deed == Deed.BACKSTAB else Stance.ASSASSINATING
    if deed == Deed.GRAPPLE:
        return Stance.GRAPPLING
    return Stance.SUBDUING if deed == Deed.SUBDUE else Stance.NONE


def commit_to_blow(fight: Fight, index: int) -> None:
    figure = fight.figures[index]
    if figure.target == ANYONE:
        figure.target = choose_foe(fight, index, REACH, Want.ROOM, False)
    if figure.target >= 0 and not figure.bidden and is_out_of_reach(fight, index):
        commit_to_approach(fight, index)
    elif figure.target >= 0:
        engage(fight, index, figure.target)


def commit_figure(fight: Fight, index: int) -> None:
    figure = fight.figures[index]
    if stance_for(figure.deed) != Stance.NONE:
        figure.stance, figure.deed = stance_for(figure.deed), Deed.STRIKE
    if figure.deed == Deed.SKIRMISH and fight.ruling.sequence != Sequence.MOVE_AND_COUNTER_MOVE:
        figure.deed = Deed.SHOOT
    attacking = is_attack(figure.deed) or is_moving_up(figure)
    named = figure.target >= 0 and fight.figures[figure.target].status == Status.STANDING
    figure.wilful = named and figure.bidden and fight.figures[figure.target].conditions & PACIFIED != 0
    if attacking and not figure.wilful and not (named and is_exposed(fight, fight.figures[figure.target])):
        figure.target = ANYONE
    if figure.deed == Deed.STRIKE and not has_place(fight, index) and in_melee(fight, index):
        plan(figure, Deed.WAIT, NOBODY, NOBODY)
    elif is_moving_up(figure) or (figure.deed == Deed.STRIKE and is_out_of_reach(fight, index)):
        commit_to_approach(fight, index)
    elif figure.deed == Deed.STRIKE:
        commit_to_blow(fight, index)
    elif figure.deed == Deed.SHOOT or figure.deed == Deed.SKIRMISH:
        figure.target = choose_mark(fight, index, farthest_shot(fight, index))
    elif figure.deed == Deed.PARRY or figure.deed == Deed.FLEE:
        figure.stance = Stance.PARRYING if figure.deed == Deed.PARRY else Stance.FLEEING
    if figure.deed == Deed.SET and can_brace(fight, index):
        figure.stance = Stance.BRACED


def meet_charge(fight: Fight, charger: int) -> None:
    """One who is charged, and has nobody else to fight, turns to meet it."""
    index = fight.figures[charger].target
    figure = fight.figures[index]
    if not may_act(fight, index) or profile_of(fight, index).attack_count == 0:
        return
    if figure.deed == Deed.CLOSE or (figure.deed == Deed.SET and figure.target < 0):
        plan(figure, Deed.SET if figure.deed == Deed.SET else Deed.STRIKE, charger, NOBODY)
    elif figure.deed == Deed.CHARGE:
        if not figure.bidden and fight.figures[figure.target].target != index:
            figure.target = charger
    elif figure.deed == Deed.STRIKE and figure.target == ANYONE and not in_melee(fight, index):
        figure.target = charger


def stand_by_friends(fight: Fight, index: int) -> None:
    """One who stands ready, and is not charged himself, strikes at a foe who charges a friend beside him."""
    figure = fight.figures[index]
    for step in range(fight.clock.figure_count):
        other = (index + step) % fight.clock.figure_count
        charger = fight.figures[other]
        if charger.status != Status.STANDING:
            continue
        if (
            charger.stance == Stance.CHARGING
            and charger.side != figure.side
            and gap(fight, index, charger.target) <= REACH
            and charges_within_reach(fight, other, index)
        ):
            figure.target = other
            return


def meet_charges(fight: Fight) -> None:
    charged = False
    for index in range(fight.clock.figure_count):
        if fight.figures[index].stance == Stance.CHARGING and may_act(fight, index):
            meet_charge(fight, index)
            charged = True
    for index in range(fight.clock.figure_count if charged else 0):
        if fight.figures[index].deed == Deed.SET and fight.figures[index].target < 0:
            stand_by_friends(fight, index)


def is_engaged(fight: Fight, index: int) -> bool:
    foe = fight.figures[index].engaged
    return foe != NOBODY and fight.figures[foe].status == Status.STANDING and gap(fight, index, foe) <= REACH


def make_final(fight: Fight, index: int, marked_men: bool) -> None:
    figure = fight.figures[index]
    if figure.status != Status.STANDING or is_caught_off_guard(fight, index):
        return
    figure.bidden = figure.declared or (figure.bidden and figure.stance == Stance.CASTING)
    figure.declared = False
    if fight.clock.close_quarters and is_plain_strike(figure, figure.deed, figure.target):
        figure.wilful = False
        if marked_men or (
            figure.quirks & Quirk.CHOICES and profile_of(fight, index).tactics.target != Targeting.RANDOM
        ):
            commit_to_blow(fight, index)
    elif may_act(fight, index):
        commit_figure(fight, index)


def commit_declarations(fight: Fight, first: int) -> int:
    """Of the figures from this one on, as far as they are of one side. Returns the next."""
    if first == 0:
        begin_aiming(fight)
        for index in range(fight.clock.figure_count):
            if fight.figures[index].deed == Deed.CAST and may_act(fight, index):
                commit_to_spell(fight, index)
    marked_men = fight.clock.caster_count > 0 or is_anyone_proof(fight)
    index, waiting = first, 0
    while index < fight.clock.figure_count and (
        fight.clock.close_quarters or fight.figures[index].side == fight.figures[first].side
    ):
        if is_engaged(fight, index):  # He has the first claim to a place.
            make_final(fight, index, marked_men)
        else:
            put(fight.order, waiting, index)  # The round has no order yet, so the list is free.
            waiting += 1
        index += 1
    for place in range(waiting):
        make_final(fight, fight.order[place], marked_men)
    if index == fight.clock.figure_count and not fight.clock.close_quarters:
        meet_charges(fight)
    return index
