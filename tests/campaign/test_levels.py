"""Earning and taking levels. Every figure is worked from the rule."""

import pytest
from in_party import Night

from firstblow.campaign import treasure

ELF = {"name": "Ann", "race": "elf", "class": "fighter/magic-user", "level": "1/1", "hp": 6}


@pytest.fixture
def night(table):
    return Night(table)


def rise(night, career, die):
    return night(treasure.rising, "Ann", career, weeks=0, cost=0, waits=False, dice=[die]).member("Ann")


@pytest.mark.parametrize(
    ("edition", "levels", "surplus", "totals"),
    [
        ("odnd", "1/1", "kept", [2 * 4000 - 1] * 2),  # A point short of the fighter's third.
        ("odnd", "1/4", "kept", [2 * 10_000] * 2),  # The fighter has levels to take already.
        ("1e", "1/1", "lost", [2 * 2001] * 2),
        ("1e", "1/4", "kept", [2 * 10_001] * 2),
    ],
)
def test_experience_is_held_back_by_the_class_that_is_nearest_a_level(
    night, table, edition, levels, surplus, totals
):
    table.keep_rules({"edition": edition})
    night.begin(ELF | {"level": levels}, surplus=surplus)
    assert [night(treasure.awarding, 90_000).member("Ann").carried.experience for _ in totals] == totals


@pytest.mark.parametrize(
    ("classes", "die", "gained"),
    [("fighter/thief", 7, 4), ("fighter/magic-user/thief", 7, 2), ("fighter/magic-user/thief", 8, 3)],
)
def test_a_hit_die_is_shared_among_classes_to_the_nearest_point(night, classes, die, gained):
    night.begin(ELF | {"class": classes, "level": 1, "experience": 6003})
    assert rise(night, 0, die).full_hp == 6 + gained
