"""Where one rule meets another: a weapon and a defence, a spell and its victim's nature."""

import pytest
from scripting import Scene, fighter, mage, monster, post

from firstblow.kernel.model.codes import Trait


def blow_at(kind, weapon, damage, **dice):
    foe = monster(kind, "wait", name="Foe")
    scene = Scene([fighter("A", "strike Foe", weapon=weapon, level=6)], [foe])
    return scene.round(6, 1, to_hit=20, damage=damage, **dice).figure("Foe")


@pytest.mark.parametrize(
    ("kind", "wounds"),
    [("fire giant", 7 + 1), ("salamander", 7 + 1), ("type I demon", 7 + 1), ("yeti", (7 + 3) * 3 // 2)],
)
def test_a_flame_tongue_is_fire_to_a_weakness_and_a_sword_to_a_defence(kind, wounds):
    assert blow_at(kind, "flame tongue", 7).wounds == wounds


def test_a_torch_burns_what_only_fire_can_harm():
    assert blow_at("troll", "torch", 3).seared == 3
    assert blow_at("green slime", "torch", 3).wounds == 3
    assert [blow_at("mummy", "torch", die, save=20).wounds for die in (1, 4)] == [1, 3]
    assert blow_at("fire giant", "torch", 3).seared == 0


def test_rust_takes_the_plate_and_neither_spares_it_for_a_ring_nor_takes_the_ring():
    knight = post(armour="plate", shield=2, items=["ring of protection +3"])
    scene = Scene([monster("rust monster")], [knight]).round(6, 1, to_hit=[20, 1], chance=50)
    assert scene.round(6, 1, to_hit=[1, 1]).needed()[0] == 15 - (10 - 3 - 3)


@pytest.mark.parametrize(
    ("wearer", "is_metal"),
    [
        (fighter("A", armour="chain"), True),
        (fighter("A", ac=4), True),
        (monster("hobgoblin"), True),
        (mage("A", items=["bracers of defense AC 4"]), False),
        (mage("A", ac=2), False),
        (fighter("A", **{"class": "monk", "level": 7}), False),
        (monster("lizard man"), False),
    ],
)
def test_only_metal_armour_can_be_rusted_or_heated(wearer, is_metal):
    assert bool(Scene([wearer], [post()]).fight.figures[0].traits & Trait.METAL_CLAD) == is_metal
