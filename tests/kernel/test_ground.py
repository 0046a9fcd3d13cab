"""Width, ranks and facing (DMG pp. 69-71), and what an area catches."""

import pytest
from scripting import Scene, fighter, mage, monster, post

RANDOM = {"target": "random"}


def orcs(count, **more):
    return monster("orc", count=count, weapon="long sword", tactics=RANDOM, **more)


def test_three_stand_abreast_in_ten_feet():
    scene = Scene([post("Guard", count=3)], [orcs(20)], width="10 ft")
    scene.round(1, 2, to_hit=[1] * 3, target=[1] * 3)
    assert scene.who("miss") == ["Orc 1", "Orc 2", "Orc 3"]


def test_a_great_sword_takes_more_room():
    scene = Scene([post()], [fighter("Giant", weapon="two-handed sword", count=3)], width="10 ft")
    assert scene.round(1, 2, to_hit=1).who("miss") == ["Giant 1"]


def test_spears_strike_from_the_second_rank():
    scene = Scene([post()], [orcs(3), fighter("Spear", weapon="spear", count=5)], width="10 ft")
    assert scene.round(1, 2, to_hit=[1] * 6).who("miss")[3:] == ["Spear 1", "Spear 2", "Spear 3"]


def test_one_steps_up_into_a_gap():
    scene = Scene([fighter("A", {"strike": "Orc 2"})], [orcs(5, hp=1)], width="10 ft")
    scene.round(2, 1, to_hit=[20, 1, 1], damage=1)
    assert scene.round(2, 1, declared={"A": "wait"}, to_hit=[1] * 3).who("miss") == [
        "Orc 1",
        "Orc 3",
        "Orc 4",
    ]


def test_those_behind_a_full_front_cannot_be_reached():
    party = [post("Guard", count=3), post("Mage", behind="20 ft")]
    scene = Scene(party, [fighter("Bold", {"close": "Mage"})], width="10 ft").round(1, 2)
    assert scene.gap("Bold", "Mage") == 30
    assert Scene(party, [fighter("Bold", {"close": "Mage"})]).round(1, 2).gap("Bold", "Mage") == 10


def test_of_six_attackers_two_have_the_flanks_and_one_the_back():
    target = post(armour="chain", shield=True, dexterity=16)
    scene = Scene([target], [fighter("Foe", count=6)]).round(1, 2, to_hit=[1] * 6)
    assert scene.needed() == [18, 18, 18, 17, 17, 13]


def test_a_fireball_takes_in_its_circle_and_no_more():
    foes = [post("Near"), post("Close", behind="15 ft"), post("Far", behind="25 ft")]
    scene = Scene([mage("Mage", {"cast": "fireball", "at": "Near"})], foes, distance="90 ft")
    assert scene.round(2, 1, damage=5, save=[1, 1]).who("failed-save") == ["Near", "Close"]


def test_a_bolt_is_narrow_and_catches_a_friend_in_the_melee():
    party = [mage("Mage", {"cast": "lightning bolt", "at": "Foe 5"}, behind="30 ft"), post("Friend")]
    scene = Scene(party, [post("Foe", count=9)]).round(2, 1, damage=5, save=[1, 1])
    assert sorted(scene.who("failed-save")) == ["Foe 5", "Friend"]


def test_a_flier_is_out_of_reach_until_it_comes_down():
    wings = {"when": "always", "effects": {"condition": "flying", "amount": 18}}
    scene = Scene([fighter("A")], [fighter("Bird", "wait", powers=[wings])], outdoors=True)
    assert scene.round(2, 1).attacks == []
    assert scene.round(2, 1, declared={"Bird": {"strike": "A"}}, to_hit=[1, 1]).attacks == [
        "A>Bird",
        "Bird>A",
    ]


def test_a_front_with_a_second_rank_behind_it_is_held_though_it_has_a_gap():
    party = [fighter("Guard", "wait", count=3, weapon="battle axe"), post("Mage", behind="20 ft")]
    scene = Scene(party, [fighter("Bold", {"close": "Mage"})], width="11 ft").round(1, 2)
    assert scene.gap("Bold", "Mage") == 30


@pytest.mark.parametrize("is_told", [True, False])
def test_one_who_is_engaged_is_not_crowded_out_by_a_friend_who_has_charged(is_told):
    late = fighter("Late", "charge Post", behind="20 ft")
    party = [late, fighter("First", "strike Post" if is_told else None, count=4)]
    scene = Scene(party, [post(size="small")], tactics={"play": "sensible"})  # It has room for four.
    scene.round(6, 1, to_hit=[1] * 4)
    told = {"Late": {"strike": "Post"}} | ({"First": {"strike": "Post"}} if is_told else {})
    assert scene.round(6, 1, declared=told, to_hit=[1] * 4).who("miss") == [f"First {n}" for n in range(1, 5)]


@pytest.mark.parametrize(("settings", "blows"), [({}, 6), ({"width": "10 ft"}, 3)])
def test_only_those_who_stood_beside_him_are_struck_as_they_run(settings, blows):
    """Six about a man in the open (DMG p. 69), and three abreast in a corridor."""
    orcs = monster("orc", "flee", count=20, weapon="short sword")
    scene = Scene([fighter("Brand", "wait")], [orcs], **settings).round(1, 6, to_hit=[1] * blows)
    assert len(scene.attacks) == blows


def test_nobody_meets_a_charge_that_is_slowed_and_falls_short():
    party = [fighter("Brand", "set", weapon="spear"), mage("M", {"cast": "slow", "at": "Ogre"})]
    scene = Scene(party, [monster("ogre", {"charge": "Brand"})], distance="150 ft", outdoors=False)
    scene.figure("M").position = 100
    assert scene.round(6, 1).attacks == []
