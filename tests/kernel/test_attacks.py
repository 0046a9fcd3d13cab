"""Rolls to hit, damage, and what it does."""

import pytest
from scripting import Scene, fighter, mage, monster, post

from firstblow.narration.aftermath import experience


def needed(attacker, target, **settings):
    return Scene([attacker], [target], **settings).round(6, 1, to_hit=1).needed()[0]


@pytest.mark.parametrize(("ac", "roll"), [(10, 10), (1, 19), (0, 20), (-5, 20), (-6, 21), (-10, 25)])
def test_the_matrix_repeats_its_twenties(ac, roll):
    assert needed(fighter("A"), post(ac=ac)) == roll


@pytest.mark.parametrize(
    ("career", "level", "roll"),
    [
        ("fighter", 0, 16),
        ("paladin", 3, 13),
        ("ranger", 5, 11),
        ("cleric", 4, 13),
        ("druid", 7, 11),
        ("monk", 1, 15),
        ("magic-user", 6, 14),
        ("illusionist", 1, 16),
        ("thief", 9, 11),
        ("assassin", 5, 14),
        ("fighter/magic-user", "5/6", 11),
    ],
)
def test_each_class_reads_its_own_matrix_against_ac_5(career, level, roll):
    assert needed(fighter("A", level=level, **{"class": career}), post(ac=5)) == roll


def test_a_given_thac0_still_has_the_repeated_twenties():
    assert needed({"hd": 3, "thac0": 19, "attacks": "1d4"}, post(ac=-4)) == 20


def test_a_modified_total_is_not_a_natural_roll():
    scene = Scene([fighter("A", weapon="long sword +1")], [post(ac=-6)]).round(6, 1, to_hit=19)
    assert scene.who("miss") == ["A"]
    scene = Scene([fighter("A", thac0=11, to_hit=-1)], [post(ac=10)]).round(6, 1, to_hit=2, damage=1)
    assert scene.who("hit") == ["A"]


def test_a_natural_twenty_always_hits_only_as_a_house_rule():
    assert needed(fighter("A"), post(ac=-8), house={"natural_twenty_hits": True}) == 20


def test_zeros_are_values():
    scene = Scene([fighter("A", level=0, move=0)], [post(ac=0), post("Fallen", hp=0)])
    assert scene["Fallen"].status == "down"
    assert scene.round(6, 1, to_hit=1).needed() == [20]


@pytest.mark.parametrize(("switch", "ac", "roll"), [(True, 0, 20), (True, 2, 20), (False, 2, 18)])
def test_weapon_against_armour_moves_the_armour_class_and_not_the_die(switch, ac, roll):
    """A long sword is at -2 against plate and shield."""
    target = post(armour="plate", shield=True, ac=ac)
    assert needed(fighter("A"), target, house={"weapon_against_armour": switch}) == roll


def test_strength_and_magic_add_to_the_roll_and_the_damage():
    scene = Scene([fighter("A", strength="18/76", weapon="long sword +1")], [post()])
    scene.round(6, 1, to_hit=7, damage=3)
    assert (scene.needed(), scene["Post"].hp) == ([10 - 2 - 1], 30 - 3 - 4 - 1)


def test_a_hit_does_at_least_one_point():
    assert Scene([fighter("A", strength="3")], [post()]).round(6, 1, to_hit=20, damage=1)["Post"].hp == 29


def test_armour_shield_magic_and_dexterity_make_the_armour_class():
    assert needed(fighter("A"), post(armour="+1 chain", shield=True, dexterity=16)) == 20 - (5 - 1 - 1 - 2)


@pytest.mark.parametrize(("size", "dice"), [("medium", "1d8"), ("large", "1d12")])
def test_damage_goes_by_the_targets_size(size, dice):
    assert Scene([fighter("A")], [post(size=size)]).round(6, 1, to_hit=20, damage=1).dice("damage") == [dice]


def test_claws_and_bite_are_one_routine_at_one_foe():
    scene = Scene([monster("troll")], [post(ac=0), post("Other", ac=0)]).round(6, 1, target=2, to_hit=[1] * 3)
    assert scene.attacks == ["Troll>Other"] * 3


def test_a_melee_target_is_random_unless_named():
    foes = [post(), post("Other")]
    assert Scene([fighter("A")], foes).round(6, 1, target=1, to_hit=1).dice("target") == ["1d2"]
    assert Scene([fighter("A", {"strike": "Other"})], foes).round(6, 1, to_hit=1).attacks == ["A>Other"]


@pytest.mark.parametrize(
    ("edition", "attackers", "target", "room"),
    [
        ("1e", "medium", "medium", 6),
        ("1e", "small", "medium", 8),
        ("1e", "large", "medium", 4),
        ("1e", "medium", "small", 4),
        ("1e", "medium", "large", 8),
        ("odnd", "small", "medium", 6),
    ],
)
def test_only_so_many_can_get_at_one_figure(edition, attackers, target, room):
    scene = Scene(
        [fighter("A", count=12, size=attackers)], [post(size=target)], edition=edition, ruling="dmg"
    )
    assert len(scene.round(6, 1, to_hit=[1] * room).attacks) == room


@pytest.mark.parametrize(("feet", "roll"), [(70, 10), (71, 12), (140, 12), (141, 15), (210, 15)])
def test_a_long_bows_range_bands(feet, roll):
    scene = Scene([fighter("A", weapon="long bow")], [post()], distance=f"{feet} ft")
    assert scene.round(6, 1, to_hit=[1, 1]).needed() == [roll, roll]


def test_nothing_is_hit_past_long_range():
    scene = Scene([fighter("A", {"shoot": "Post"}, weapon="long bow")], [post()], distance="211 ft")
    assert scene.round(6, 1).attacks == []


def test_dexterity_and_not_strength_aims_a_missile():
    assert needed(fighter("A", weapon="sling", dexterity=17, strength="18/00"), post()) == 8


@pytest.mark.parametrize(("face", "struck"), [(1, "Friend"), (2, "Friend"), (3, "Post"), (5, "Post")])
def test_a_shot_into_melee_finds_anyone_by_size(face, struck):
    party = [fighter("A", {"shoot": "Post"}, weapon="sling", behind="30 ft"), post("Friend")]
    scene = Scene(party, [post(size="large")]).round(6, 1, target=face, to_hit=1)
    assert (scene.dice("target"), scene.attacks) == (["1d5"], [f"A>{struck}"])


@pytest.mark.parametrize(("kind", "steps"), [("cover", [2, 4, 7, 10]), ("concealment", [1, 2, 3, 4])])
def test_cover_and_concealment_count_against_missiles_only(kind, steps):
    for share, step in zip((25, 50, 75, 90), steps, strict=True):
        assert needed(fighter("A", weapon="sling"), post(**{kind: share})) == 10 + step
    assert needed(fighter("A"), post(**{kind: 90})) == 10


def test_a_caster_has_no_dexterity_bonus():
    assert needed(fighter("A"), mage("B", "wait", dexterity=18)) == 14
    assert needed(fighter("A"), mage("B", {"cast": "shield"}, dexterity=18)) == 10


def test_the_slowed_are_easier_to_hit():
    assert needed(fighter("A"), post(conditions="slowed")) == 6


def test_a_sleeper_cannot_be_missed_and_is_woken_by_the_blow():
    scene = Scene([fighter("A", {"strike": "Post"})], [post(conditions="asleep", ac=0), post("Other")])
    scene.round(6, 1, to_hit=[1, 1])
    assert (scene["Post"].hp, scene["Post"].conditions) == (30 - 2 * 8, [])


def test_a_character_goes_down_at_nothing_bleeds_and_dies_at_minus_ten():
    scene = Scene([fighter("A", {"strike": "B"})], [post("B", hp=1), post(behind="900 ft")])
    scene.round(6, 1, to_hit=20, damage=8)
    assert (scene["B"].status, scene["B"].hp) == ("down", -8)
    scene.round(6, 1, declared={"A": "wait", "Post": "wait"})
    assert (scene["B"].status, scene["B"].hp) == ("down", -9)
    assert scene.round(6, 1, declared={"A": "wait", "Post": "wait"})["B"].status == "dead"


def test_binding_stops_the_bleeding():
    scene = Scene([fighter("A", {"bind": "B"}), fighter("B", hp=-3)], [post()]).round(6, 1)
    assert scene.round(6, 1, to_hit=1)["B"].hp == -3


@pytest.mark.parametrize(
    ("victim", "settings"),
    [
        (monster("orc", name="Post"), {}),
        (post(), {"house": {"deaths_door": False}}),
        (post(), {"edition": "odnd"}),
    ],
)
def test_who_is_dead_at_nothing(victim, settings):
    scene = Scene([fighter("A")], [victim | {"hp": 2, "declare": "wait"}], **settings)
    assert scene.round(6, 1, to_hit=20, damage=2)["Post"].status == "dead"


def test_hit_points_that_are_not_given_are_rolled():
    scene = Scene([fighter("A")], [{"monster": "ogre", "declare": "wait"}])
    scene.round(6, 1, to_hit=20, damage=5, hit_points=17)
    assert (scene.dice("hit_points"), scene["Ogre"].hp) == (["4d8"], 17 + 1 - 5)


def test_a_foe_who_is_charmed_into_service_is_overcome():
    charmer = mage("M", {"cast": "charm person", "at": "Orc"})
    scene = Scene([charmer], [monster("orc", "wait")], edition="odnd", ruling="bx").round(6, 1, save=1)
    assert experience(scene.fight, scene.roster, 0) == 100  # For each hit die.


def test_experience_goes_by_hit_dice_and_hit_points():
    """DMG p. 85: 2 hit dice are worth 20, and 2 a hit point."""
    scene = Scene([fighter("A")], [{"hd": 2, "hp": 7, "ac": 5, "attacks": "1d6"}]).round(
        6, 1, to_hit=20, damage=7
    )
    assert experience(scene.fight, scene.roster, 0) == 20 + 2 * 7
