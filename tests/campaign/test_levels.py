"""Earning and taking levels. Every figure is worked from the rule."""

import pytest
from in_party import Night

from firstblow import InputError
from firstblow.campaign import treasure
from firstblow.table.views.party import member_view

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
    assert shown(night).is_held_back


@pytest.mark.parametrize(
    ("classes", "die", "gained"),
    [("fighter/thief", 7, 4), ("fighter/magic-user/thief", 7, 2), ("fighter/magic-user/thief", 8, 3)],
)
def test_a_hit_die_is_shared_among_classes_to_the_nearest_point(night, classes, die, gained):
    night.begin(ELF | {"class": classes, "level": 1, "experience": 6003})
    assert rise(night, 0, die).full_hp == 6 + gained


def shown(night):
    return member_view(night.at, night.at.party.member("Ann"))


@pytest.mark.parametrize(
    ("edition", "race", "own_class", "scores", "most"),
    [
        ("1e", "dwarf", "fighter", {"strength": 16}, 7),  # PHB p. 14.
        ("1e", "dwarf", "fighter", {"strength": "18/10"}, 9),
        ("1e", "dwarf", "fighter", {"items": ["girdle of giant strength"]}, 7),
        ("1e", "wood elf", "magic-user", {"intelligence": 17}, 10),
        ("1e", "gnome", "illusionist", {"intelligence": 18, "dexterity": 16}, 5),
        ("1e", "half-elf", "ranger", {"strength": 17, "wisdom": 14}, 7),
        ("1e", "half-orc", "cleric", {}, 4),
        ("1e", "halfling", "druid", {}, 6),
        ("odnd", "dwarf", "fighter", {"strength": 18}, 6),  # Vol. 1, pp. 7-8.
        ("odnd", "hobbit", "fighter", {}, 4),
    ],
)
def test_a_demi_human_rises_to_his_limit_and_is_told_of_it(
    night, table, edition, race, own_class, scores, most
):
    table.keep_rules({"edition": edition})
    night.begin(ELF | {"race": race, "class": own_class, "level": most - 1, "experience": 900_000} | scores)
    assert shown(night).limits == []
    assert rise(night, 0, 1).spec.level == [most]
    assert ([each.level for each in shown(night).limits], shown(night).levels_due) == ([most], [])
    with pytest.raises(InputError, match="not earned"):
        rise(night, 0, 1)


@pytest.mark.parametrize(("limits", "due"), [("by-race", ["magic-user"]), ("none", ["fighter"])])
def test_a_class_at_its_limit_still_takes_its_share_and_holds_no_other_back(night, table, limits, due):
    table.keep_rules({"edition": "odnd"})
    night.begin(ELF | {"level": "4/6"}, level_limits=limits)
    total = night(treasure.awarding, 500_000).member("Ann").carried.experience
    assert total == (2 * 75_000 - 1 if limits == "by-race" else 2 * 35_000)
    assert [each.name for each in shown(night).levels_due] == due
