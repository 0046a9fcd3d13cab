"""An edition's figures for what happens between fights: light, doors, healing, coins and levels."""

from collections.abc import Mapping
from functools import cache

from pydantic import BaseModel, ConfigDict

from firstblow.kernel.round.carry_over import TURN as TURN
from firstblow.plumbing.names import squash
from firstblow.rulebook.data_files import data_file
from firstblow.rulebook.editions import find_edition

HOUR = 6 * TURN  # A round is a minute.
DAY = 24 * HOUR
WEEK_DAYS = 7
GOLD = 200  # Money is counted in 200ths of a gold piece.


def reached(rows: Mapping[int, int], score: int) -> int:
    """Each key is where its row starts, and the first row also serves all below it."""
    return [row for at, (start, row) in enumerate(rows.items()) if not at or start <= score][-1]


def race_key(race: str | None) -> str:
    return squash(race or "").replace("elven", "elf").replace("dwarven", "dwarf")


class _Figures(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class LightSource(_Figures):
    feet: int
    turns: int | None = None  # None never fails.
    burns: tuple[str, ...] = ()


class DungeonTry(_Figures):
    die: int
    usual: int
    rounds: int = 0
    by_race: dict[str, int] = {}
    by_strength: dict[int, int] = {}
    for_thieves: tuple[int, ...] = ()

    def most(self, race: str | None, strength: int | None, thief_level: int) -> int:
        """The highest roll that succeeds. Strength is in hundredths."""
        if self.by_strength and strength:
            return reached(self.by_strength, strength)
        skill = (0, *self.for_thieves)[min(thief_level, len(self.for_thieves))]
        return self.by_race.get(race_key(race), self.usual) + skill


class Raising(_Figures):
    first_level: int
    days_a_level: int
    never: tuple[str, ...]
    survival: dict[int, int]
    costs_constitution: int = 0
    bedridden_days: int | None = None  # None is a day for each day dead.


class SpellRemedy(_Figures):
    lifts: tuple[str, ...] = ()
    delays_turns_a_level: int = 0
    revives_turns_a_level: int = 0
    unpetrifies: bool = False
    survival: dict[int, int] = {}  # Per cent, by Constitution.
    restores_levels: int = 0
    raises: bool = False
    feet: int = 0  # Of light.
    turns_a_level: int = 0
    more_turns: dict[str, int] = {}


class Advancement(_Figures):
    least: tuple[int, ...]
    step: int = 0
    prime: tuple[str, ...] = ()
    name_level: int | None = None
    weekly_gp_from_then: int = 0

    def least_for(self, level: int, *, stepped: bool = True) -> int | None:
        """None for a level that the class does not have."""
        if (beyond := level - len(self.least)) <= 0:
            return self.least[max(level, 1) - 1]
        return self.least[-1] + beyond * self.step if self.step and stepped else None


class LevelLimit(_Figures):
    most: dict[int, int]  # By the lowest of the scores.
    by: tuple[str, ...]


class Exploration(_Figures):
    fight_rounds_up: bool
    rest_after_turns: int
    rest_after_fight: bool
    light_warns: bool
    peaceful_from: int
    check_every_turns: int
    check_on: tuple[int, ...]
    wandering: str
    casting_rounds: dict[str, int]
    spell_rest_hours: tuple[int, ...]
    study_minutes: int
    coma: str
    bedridden_days: int
    healing: str
    coins: dict[str, int]
    prime_bonus: dict[int, int]
    weekly_training_gp: int
    charisma_reaction: dict[int, int]
    lights: dict[str, LightSource]
    tries: dict[str, DungeonTry]
    raising: Raising
    spells: dict[str, SpellRemedy]
    classes: dict[str, Advancement]
    level_limits: dict[str, dict[str, int | LevelLimit]]  # By race and class.


@cache
def exploration(edition: str) -> Exploration:
    book, tables = data_file("exploration"), find_edition(edition)
    return Exploration.model_validate(book[tables.lender or tables.name] | book[tables.name])
