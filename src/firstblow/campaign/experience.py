"""Experience: what an award comes to for one character, who can rise, and what training takes."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from firstblow.campaign.characters import Change, Character, with_more_hit_points
from firstblow.campaign.choices import ExpeditionChoices
from firstblow.creatures.careers import drained
from firstblow.creatures.creature import Career, Creature
from firstblow.rulebook.exploration import Advancement, LevelLimit, exploration, reached


def _advancement(creature: Creature, career: Career) -> Advancement:
    return exploration(creature.rules.tables.name).classes[career.character_class.name]


def least_experience(creature: Creature) -> int:
    """For a sheet that gives none. Several classes share it equally."""
    least = [_advancement(creature, each).least_for(each.level) or 0 for each in creature.careers]
    return max(least, default=0) * len(least)


def _last_drained(creature: Creature, lost: int) -> int | None:
    """The place among his classes of the one that lost a level last."""
    now, before = (drained(creature, each).careers for each in (lost, max(lost - 1, 0)))
    return next((place for place, each in enumerate(now) if each != before[place]), None)


def experience_drained(character: Character, creature: Creature, levels_lost: int) -> int:
    """What he loses with these further levels: he is left half way through his new one. DMG p. 119."""
    lost = character.carried.levels_lost + levels_lost
    if (place := _last_drained(creature, lost)) is None:
        return 0
    career = drained(creature, lost).careers[place]
    least, following = (_advancement(creature, career).least_for(career.level + n) or 0 for n in (0, 1))
    return max(character.carried.experience - (least + following) // 2 * len(creature.careers), 0)


def restoring(character: Character, creature: Creature, most: int) -> Change:
    """Levels that magic gives back, with the share of his hit points and the least experience for them."""
    lost = character.carried.levels_lost
    if not (levels := min(most, lost)):
        return Change(character.id)
    was, now = (max(2 * creature.grades[: each + 1][-1].levels, 1) for each in (lost, lost - levels))
    return Change(
        character.id,
        levels_lost=-levels,
        sheet=with_more_hit_points(character, ceil((character.full_hp or 0) * (now - was) / was)),
        experience=max(least_experience(drained(creature, lost - levels)) - character.carried.experience, 0),
    )


def _score(creature: Creature, ability: str) -> int | None:
    """His own, and not what a girdle or gauntlets lend him."""
    if ability == "strength":
        return creature.spec.strength.value[0] if creature.spec.strength else None
    score: int | None = getattr(creature if ability == "intelligence" else creature.spec, ability)
    return score


def prime_bonus(creature: Creature) -> Fraction:
    """Per cent. A score that the sheet does not give earns nothing and costs nothing."""
    rows, total = exploration(creature.rules.tables.name).prime_bonus, 0
    for career in creature.careers:
        scores = [_score(creature, each) for each in _advancement(creature, career).prime]
        if scores and all(scores):
            total += reached(rows, min(filter(None, scores)))
    return Fraction(total, len(creature.careers) or 1)


class HighestLevel(NamedTuple):
    name: str  # Of the class.
    level: int
    raised_by: tuple[str, ...] = ()  # The scores that could allow him more.


def highest_level(creature: Creature, career: Career, choices: ExpeditionChoices) -> HighestLevel | None:
    """By his race. A score that the sheet does not give is an ordinary one."""
    if creature.race is None or choices.level_limits == "none":
        return None
    name, limits = career.character_class.name, exploration(creature.rules.tables.name).level_limits
    if not isinstance(limit := limits.get(creature.race.name, {}).get(name), LevelLimit):
        return HighestLevel(name, limit) if limit else None
    level = reached(limit.most, min(_score(creature, each) or 0 for each in limit.by))
    return HighestLevel(name, level, limit.by if level < max(limit.most.values()) else ())


def limits_reached(creature: Creature, choices: ExpeditionChoices) -> list[HighestLevel]:
    limits = ((each, highest_level(creature, each, choices)) for each in creature.careers)
    return [most for each, most in limits if most and each.level >= most.level]


@dataclass(frozen=True)
class NextLevel:
    career: int  # Its place among his classes.
    name: str
    level: int
    needs: int  # Experience in all.
    then: int | None  # What the level after it needs.


def next_levels(character: Character, creature: Creature, choices: ExpeditionChoices) -> list[NextLevel]:
    """The nearest first. One who is drained must first earn again the level that he lost last."""
    found, shares, stepped = [], len(creature.careers), choices.high_levels == "stepped"
    lost = character.carried.levels_lost
    last = _last_drained(creature, lost) if lost else None
    for place, career in enumerate(drained(creature, lost).careers):
        if lost and place != last:
            continue
        limit, held = highest_level(creature, career, choices), creature.careers[place].level
        needs, then = (
            None
            if limit and level > max(limit.level, held)
            else _advancement(creature, career).least_for(level, stepped=stepped)
            for level in (career.level + 1, career.level + 2)
        )
        if needs is not None and career.level:
            name = career.character_class.name
            found.append(NextLevel(place, name, career.level + 1, needs * shares, then and then * shares))
    return sorted(found, key=lambda each: each.needs)


def levels_due(character: Character, creature: Creature, choices: ExpeditionChoices) -> list[NextLevel]:
    ahead = next_levels(character, creature, choices)
    return [each for each in ahead if character.carried.experience >= each.needs]


def must_train(creature: Creature, choices: ExpeditionChoices) -> bool:
    return choices.training != "none" and exploration(creature.rules.tables.name).weekly_training_gp > 0


def award(character: Character, creature: Creature, choices: ExpeditionChoices, share: int) -> int:
    """A henchman gains half. One who has earned a level gains no more until he takes it. DMG pp. 85-86."""
    gained = int(share * (100 + prime_bonus(creature)) / (200 if character.spec.henchman else 100))
    ahead, has = next_levels(character, creature, choices), character.carried.experience
    if not ahead or choices.surplus == "no-cap":
        return gained
    if must_train(creature, choices):
        short = max(ahead[0].needs - has, 0)
        return gained if short and choices.surplus == "kept" else min(gained, short)
    # No class rises twice. OD&D Vol. 1, p. 18.
    return min([gained, *(max(each.then - 1 - has, 0) for each in ahead if each.then)])


def is_held_back(character: Character, creature: Creature, choices: ExpeditionChoices) -> bool:
    """Whether he would gain nothing from an award."""
    return not award(character, creature, choices, 1000)


def training_cost(creature: Creature, due: NextLevel, choices: ExpeditionChoices, weeks: int) -> int:
    """In gold pieces. DMG p. 86."""
    if not must_train(creature, choices):
        return 0
    figures, level = _advancement(creature, creature.careers[due.career]), due.level - 1
    weekly = exploration(creature.rules.tables.name).weekly_training_gp
    if choices.training == "osric":
        return weekly * level
    is_named = figures.name_level is not None and level >= figures.name_level
    return (figures.weekly_gp_from_then if is_named else weekly) * level * weeks
