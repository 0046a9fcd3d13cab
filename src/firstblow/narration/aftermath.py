"""How everyone stands, and the experience earned."""

from dataclasses import dataclass

from firstblow.creatures.worth import worth
from firstblow.encounter.roster import Roster
from firstblow.kernel.model.codes import Condition, Harm, Status
from firstblow.kernel.model.figures import is_slain
from firstblow.kernel.model.modifiers import affects_of
from firstblow.kernel.model.power_codes import Affects
from firstblow.kernel.model.state import Fight, Figure
from firstblow.kernel.round.carry_over import is_overcome
from firstblow.narration.sentences import is_shown, lasting_words
from firstblow.rulebook.forms import word_for

_AFFLICTIONS = {Harm.POISON: "poisoned", Harm.DISEASE: "diseased", Harm.PETRIFICATION: "petrified"}


@dataclass(frozen=True)
class Standing:
    name: str
    side: str
    status: str
    hp: int | None  # None where they were never rolled.
    full_hp: int | None
    conditions: list[str]
    levels_lost: int
    afflictions: list[str]  # Poisoned, diseased or petrified.


def afflictions_of(figure: Figure) -> list[str]:
    return [words for harm, words in _AFFLICTIONS.items() if figure.stricken & harm]


def standings(fight: Fight, roster: Roster) -> list[Standing]:
    conditions: dict[int, list[str]] = {}
    for lasting in fight.lasting[: fight.clock.lasting_count]:
        status = fight.figures[lasting.figure].status
        wasting = lasting.condition == Condition.DOOMED or affects_of(fight, lasting) & Affects.TORMENT
        stays = fight.edition.conditions[lasting.kind].stays and not is_slain(status)
        if is_shown(lasting) and (status == Status.STANDING or wasting or stays):
            own = conditions.setdefault(lasting.figure, [])
            words = lasting_words(lasting)
            if lasting.strength or words not in own:  # Modifiers add up; other conditions do not.
                own.append(words)
    return [
        Standing(
            roster.figures[index],
            roster.sides[fight.profiles[figure.profile].side],
            word_for(Status(figure.status)),
            figure.full_hit_points - figure.wounds if figure.full_hit_points else None,
            figure.full_hit_points or None,
            conditions.get(index, []),
            figure.levels_lost,
            afflictions_of(figure),
        )
        for index, figure in enumerate(fight.figures)
    ]


def figure_worth(fight: Fight, roster: Roster, figure: Figure) -> int:
    dice = fight.profiles[figure.profile].hit_points
    hit_points = figure.full_hit_points or round(dice.number * (dice.sides + 1) / 2 + dice.bonus)
    return worth(roster.profiles[figure.profile], hit_points)


def experience(fight: Fight, roster: Roster, side: int) -> int:
    """What a side's players earn, for foes who were slain or taken, and not turned or put to flight."""
    if not any(
        group.player and each.side == side
        for group, each in zip(roster.profiles, fight.profiles, strict=True)
    ):
        return 0
    return sum(
        figure_worth(fight, roster, figure)
        for figure in fight.figures
        if fight.profiles[figure.profile].side != side and is_overcome(figure)
    )
