"""Each figure is from the item's own rule in the Dungeon Masters Guide."""

import pytest
from scripting import Scene, cleric, fighter, mage, monster, post

from firstblow.analysis.odds.spreads import ways_to_roll
from firstblow.creatures.resolve import resolve
from firstblow.creatures.rows import rows_of
from firstblow.creatures.rules import rules_for
from firstblow.creatures.spec import CreatureSpec
from firstblow.kernel.combat.saves import needed_to_save
from firstblow.kernel.model.codes import NOBODY, Save
from firstblow.plumbing.errors import InputError
from firstblow.rulebook.items import Bearer, find_item

RING, CLOAK, BRACERS = "ring of protection +2", "cloak of protection +1", "bracers of defense AC 4"
GIRDLE, GAUNTLETS = "girdle of frost giant strength", "gauntlets of ogre power"


def creature(**keys):
    return resolve(CreatureSpec.model_validate(fighter("Orla", **keys)), rules_for("1e"))


def left(scene):
    return [each.left for each in scene.fight.stock]


def caster(spell, **more):
    return mage("Foe", {"cast": spell, "at": "Orla"}, **more)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("+1 Ring of Protection", "ring of protection +1"),
        ("Bracers of Defence, AC4", BRACERS),
        ("girdle of giant strength (frost)", GIRDLE),
        ("short sword +1, flame tongue", "flame tongue"),
        ("Sword +1/+3 vs. trolls", "long sword +1, +3 against trolls"),
        ("12 +1 arrows", "arrow +1"),
        ("arrow of giant slaying", "arrow of slaying (giant)"),
        ("+2 chain mail", "chain +2"),
    ],
)
def test_names_as_people_type_them(typed, name):
    assert find_item(typed, "1e").name == name


def test_a_near_name_is_offered():
    with pytest.raises(InputError, match="did you mean ring of warmth"):
        creature(items=["ring of wamrh"])


@pytest.mark.parametrize(
    ("keys", "armour_class", "to_saves"),
    [
        ({"items": [RING, BRACERS, CLOAK], "dexterity": 16}, -1, 3),
        ({"items": [RING, "ring of protection +1"]}, 8, 2),
        ({"items": [RING], "armour": "chain +1"}, 4, 2),
        ({"items": [CLOAK], "armour": "leather"}, 7, 1),
        ({"items": [CLOAK], "armour": "chain"}, 5, 0),
        ({"items": [CLOAK], "shield": True}, 9, 0),
        ({"items": [BRACERS], "armour": "leather"}, 8, 0),
        ({"items": [BRACERS], "shield": True}, 4, 0),
        ({"items": [RING, BRACERS], "ac": 5}, 5, 2),
        ({"items": ["ring of warmth", "ring of free action", RING]}, 10, 0),
        ({"items": ["ring of protection +6"]}, 4, 1),
        ({"items": ["plate mail +1", "shield +2"]}, -1, 0),
        ({"armour": "plate mail of etherealness"}, -2, 0),
        ({"items": [{"name": "plate mail of etherealness", "uses": 10}]}, 0, 0),
        ({"items": ["gauntlets of dexterity"], "dexterity": 13}, 9, 0),
    ],
)
def test_what_adds_up(keys, armour_class, to_saves):
    fight = Scene([fighter("Orla", **keys)], [post()]).opening().fight
    assert fight.profiles[0].armour_class == armour_class
    assert needed_to_save(fight, 0, Save.STONE, 0, NOBODY, 0) == 15 - to_saves


@pytest.mark.parametrize(
    ("keys", "to_hit", "damage"),
    [
        ({"items": [GAUNTLETS], "strength": "17"}, 3, 6),
        ({"items": [GIRDLE, GAUNTLETS], "strength": "18/50"}, 4, 9),
        ({"items": [GIRDLE], "attacks": ["1d8+9"]}, 4, 9),
        ({"items": [GIRDLE], "class": "magic-user"}, 0, 0),
    ],
)
def test_strength_is_counted_once(keys, to_hit, damage):
    attack = rows_of(creature(**keys)).routine[0].attack
    assert (attack.to_hit, attack.damage.bonus) == (to_hit, damage)


@pytest.mark.parametrize(
    ("weapon", "foe", "needed", "damage"),
    [
        ("flame tongue", {}, 9, 5 + 1),
        ("flame tongue", {"traits": ["undead", "regenerating"]}, 6, 5 + 4),
        ("giant slayer", {"traits": ["giant"]}, 7, 2 * 5 + 3),
        ("red dragon slayer", {"monster": "red dragon"}, 6, 3 * 5 + 4),
        ("red dragon slayer", {"monster": "blue dragon"}, 6, 5 + 4),
        ("dagger +2, +3 against large", {"size": "large"}, 7, 3 + 3),
    ],
)
def test_banes(weapon, foe, needed, damage):
    plain = {f"{colour} dragon": {"hd": 9, "traits": ["dragon"]} for colour in ("red", "blue")}
    target = {"name": "Foe", "hd": 1, "ac": 10, "hp": 50, "declare": "wait"} | foe
    scene = Scene([fighter("Orla", "strike Foe", weapon=weapon)], [target], monsters=plain)
    scene.round(6, 1, to_hit=15, damage=3 if "dagger" in weapon else 5)
    assert (scene.needed(), scene.figure("Foe").wounds) == ([needed], damage)


@pytest.mark.parametrize(("size", "roll", "slain"), [("M", 17, True), ("L", 17, False), ("L", 18, True)])
def test_a_vorpal_sword_beheads(size, roll, slain):
    scene = Scene([fighter("Orla", "strike Post", weapon="vorpal sword")], [post(size=size)])
    assert (scene.round(6, 1, to_hit=roll, damage=1).winner == "party") == slain


@pytest.mark.parametrize(("save", "lives"), [(20, 9), (1, 8)])
def test_a_save_costs_the_nine_lives_stealer_none(save, lives):
    scene = Scene([fighter("Orla", "strike Post", weapon="nine lives stealer")], [post()])
    assert left(scene.round(6, 1, to_hit=20, damage=1, save=save)) == [lives]


def test_a_vampiric_ring_heals_half_the_damage_dealt():
    scene = Scene(
        [fighter("Orla", "strike Post", wounds=10, items=["ring of vampiric regeneration"])], [post()]
    )
    assert scene.round(6, 1, to_hit=15, damage=7).figure("Orla").wounds == 7


def test_a_wound_of_wounding_bleeds_from_the_next_round():
    scene = Scene([fighter("Orla", "strike Post", weapon="sword of wounding")], [post()])
    assert scene.round(6, 1, to_hit=15, damage=4).figure("Post").wounds == 5
    assert scene.round(6, 1, declared={"Orla": "wait"}).figure("Post").wounds == 6


def test_magic_arrows_count_until_they_are_gone():
    archer = fighter("Orla", "shoot Post", weapon="long bow +1", items=["arrow +2"])
    scene = Scene([archer], [post()], distance="30 ft").round(6, 1, to_hit=[15, 15], damage=[1, 1])
    assert (scene.needed(), scene.figure("Post").wounds) == ([7, 9], 4 + 2)
    assert scene.log.count("arrow +2") == 1


@pytest.mark.parametrize("name", ["wand of fire", "fireball", "wand of fire: fireball"])
def test_a_wands_functions_share_its_charges(name):
    user = mage("Orla", {"use": name, "at": "Post"}, items=[{"name": "wand of fire", "uses": 3}])
    scene = Scene([user], [post()], distance="60 ft").round(6, 1, damage=12, save=1)
    assert (scene.dice("damage"), scene.asked("damage")[0].least_face, set(left(scene))) == (["6d6"], 2, {1})
    with pytest.raises(InputError, match="used up"):
        scene.round(6, 1, declared={"Orla": {"use": "wall of fire"}})


def test_ones_count_as_twos():
    assert ways_to_roll(1, 6, 2) == (2, 1, 1, 1, 1)
    assert ways_to_roll(2, 3, 2) == (4, 4, 1)


def test_a_brooch_absorbs_missiles_until_it_melts():
    orla = post("Orla", items=[{"name": "brooch of shielding", "uses": 10}])
    scene = Scene([orla], [caster("magic missile")]).round(1, 6, damage=9)
    assert (scene.figure("Orla").wounds, left(scene)[0]) == (9 + 3 - 10, 0)


def test_a_turned_spell_is_shared():
    scene = Scene([post("Orla", items=["ring of spell turning"])], [caster("magic missile")])
    scene.round(1, 6, chance=68, damage=7)
    assert (scene.figure("Orla").wounds, scene.figure("Foe").wounds) == (3, 7)


def test_a_ring_of_fire_resistance():
    scene = Scene([post("Orla", items=["ring of fire resistance"])], [caster("fireball")], distance="60 ft")
    scene.round(1, 6, damage=20, save=1)
    assert (scene.needed("save"), scene.figure("Orla").wounds) == ([17 - 4], 20 - 2 * 5)


def test_a_scarab_gives_a_save_where_none_is_allowed():
    scene = Scene([post("Orla", items=["scarab of protection"])], [caster("magic missile")])
    assert (scene.round(1, 6, save=20).needed("save"), scene.figure("Orla").wounds) == ([20], 0)


def test_the_first_attack_misses_one_who_is_displaced():
    scene = Scene([post("Orla", items=["cloak of displacement"])], [fighter("Foe", "strike Orla")])
    assert scene.round(1, 6).needed() == []
    assert scene.round(1, 6, to_hit=1).needed() == [12]


def test_dust_of_appearance_undoes_displacement():
    orla = fighter("Orla", {"use": "dust of appearance"}, items=["dust of appearance"])
    scene = Scene([orla], [post(items=["cloak of displacement"])]).round(6, 1, duration=[2] * 3)
    assert scene.round(6, 1, declared={"Orla": {"strike": "Post"}}, to_hit=1).needed() == [10]


def test_a_pearl_recalls_a_spell():
    orla = mage("Orla", {"cast": "shield"}, spells=["shield"], items=["pearl of power"])
    scene = Scene([orla], [post()]).round(6, 1).round(6, 1, declared={"Orla": {"use": "pearl of power"}})
    assert "recalls shield" in scene.log


def test_a_helm_of_brilliance_pains_the_undead():
    scene = Scene([post("Orla", declare="wait", items=["helm of brilliance"])], [monster("ghoul", "wait")])
    assert scene.round(6, 1, damage=[4, 2]).figure("Ghoul").wounds == 6


def test_a_scroll_may_fail_a_reader_of_too_low_a_level():
    (power,) = find_item("scroll of cone of cold", "1e", Bearer(levels=(("magic-user", 4),))).powers
    assert (power.fails, power.backfires) == (25, 15)


def test_a_ring_of_wizardry_doubles_spells():
    assert (
        creature(**{"class": "magic-user"}, level=5, items=["ring of wizardry 2"]).spell_slots[
            "magic-user", 2
        ]
        == 4
    )


def test_tactics_leave_alone_what_is_for_another_class():
    orla = creature(items=["wand of fear"])
    assert [each.power.kept for each in orla.powers] == [True]
    assert orla.notes == ("Orla's wand of fear is not counted: it is for the cleric and magic-user alone.",)


def test_one_who_leaps_clear_with_the_initiative_is_not_struck():
    orla = fighter("Orla", {"use": "strike and leap"}, items=["boots of striding and springing"])
    scene = Scene([orla], [fighter("Foe", "strike Orla")]).round(6, 1, chance=80, to_hit=1)
    assert scene.attacks == ["Orla>Foe"]


def test_a_lesser_reading_keeps_off_only_lesser_demons():
    orla = post(
        "Orla",
        declare={"use": "scroll of protection from demons: lesser"},
        items=["scroll of protection from demons"],
    )
    fiends = [
        fighter(name, "wait", traits=traits)
        for name, traits in (("Imp", ["demon"]), ("Lord", ["demon", "greater-fiend"]))
    ]
    scene = Scene([orla], fiends).round(6, 1, duration=10)
    scene.round(1, 6, declared={"Imp": {"strike": "Orla"}, "Lord": {"strike": "Orla"}}, to_hit=1)
    assert scene.attacks == ["Lord>Orla"]


def test_a_holy_avenger_is_more_in_a_paladins_hands():
    def blow(career):
        scene = Scene(
            [fighter("Orla", "strike Troll", weapon="holy avenger", **{"class": career})],
            [monster("troll", "wait", regeneration=0)],
        )
        return scene.round(6, 1, to_hit=19, damage=1).figure("Troll").wounds

    assert (blow("fighter"), blow("paladin")) == (1 + 2, 1 + 10)


def test_a_retributive_strike_takes_every_charge():
    orla = mage("Orla", {"use": "retributive strike"}, items=[{"name": "staff of power", "uses": 3}])
    scene = Scene([orla], [post()]).round(6, 1, save=1, chance=1)
    assert (scene.figure("Post").wounds, set(left(scene))) == (8 * 3, {0})


def test_a_horns_second_blast_may_burst_it():
    scene = Scene([fighter("Orla", items=["horn of blasting"])], [post()])
    blast = {
        "declared": {"Orla": {"use": "horn of blasting", "at": "Post"}},
        "save": 20,
        "chance": 100,
        "damage": 1,
    }
    assert scene.round(6, 1, **blast).needed("chance") == [0 + 1]
    for _ in range(2):  # Until he can hear again.
        scene.round(6, 1, declared={"Orla": "wait"})
    assert scene.round(6, 1, **blast).needed("chance") == [10 + 1]


def test_a_flame_tongue_burns_away_a_web():
    web = {
        "name": "web",
        "segments": 1,
        "range": "any",
        "harm": "binding",
        "effects": {"condition": "hampered"},
    }
    scene = Scene([fighter("Orla", "wait", weapon="flame tongue")], [caster("web", spells=[web])]).round(1, 6)
    scene.round(6, 1, declared={"Orla": {"use": "burn webs"}, "Foe": "wait"})
    assert "no longer at half move" in scene.log


@pytest.mark.parametrize(("charges", "healed"), [(1, 1), (25, 2)])
def test_a_staff_of_curing_cures_wounds_twice_a_day_while_it_has_charges(charges, healed):
    priest = cleric("Orla", level=5, items=[{"name": "staff of curing", "uses": charges}], weapon=[], move=0)
    scene = Scene([priest, *(post(name, wounds=25) for name in "BCD")], [post()], distance="90 ft")
    for _ in range(healed):
        scene.round(6, 1, healing=3)
    scene.round(6, 1)
    assert sum(scene[name].hp == 11 for name in "BCD") == healed
    assert left(scene)[0] == charges - healed


@pytest.mark.parametrize(
    ("foe", "natural", "roll", "status", "maimed"),
    [
        ("orc", 18, 20, "dead", False),
        ("orc", 18, 21, "standing", True),
        ("ogre", 19, 61, "standing", True),
        ("ogre", 18, None, "standing", False),
        ("troll", 20, None, "standing", False),
    ],
)
def test_a_sword_of_sharpness_severs_but_a_trolls_parts_fight_on(foe, natural, roll, status, maimed):
    swordsman = fighter("Orla", {"strike": "Foe"}, weapon="sword of sharpness")
    scene = Scene([swordsman], [monster(foe, "wait", name="Foe")])
    scene.round(6, 1, to_hit=natural, damage=1, chance=[roll] if roll else [])
    assert (scene["Foe"].status, "without the use" in scene.log) == (status, maimed)


def test_a_berserking_sword_strikes_friend_or_foe():
    scene = Scene([fighter("Orla", weapon="cursed berserking sword"), post("Friend")], [post()])
    assert scene.round(6, 1, target=1, to_hit=1).attacks == ["Orla>Friend"]


def test_a_staff_of_withering_ages_and_withers_for_three_charges():
    blow = {"strike": "Post", "with": "staff of withering (3 charges)"}
    scene = Scene([cleric("Orla", blow, weapon="staff of withering")], [post()])
    scene.round(6, 1, to_hit=20, damage=1, chance=1, save=1)
    assert scene["Post"].conditions == ["10 years older", "without the use of its weapon arm"]
    assert set(left(scene)) == {22}


def test_two_spellings_of_a_potion_are_two_potions():
    drinker = fighter("Orla", {"use": "potion of healing"}, items=["healing potion", "potion of healing"])
    assert left(Scene([drinker], [post()]).round(6, 1, onset=1, healing=2)) == [1]


@pytest.mark.parametrize(
    ("keys", "armour_class"),
    [
        ({"armour": "plate +2", "items": ["chain +1"]}, 1),
        ({"items": ["chain +1", "plate +2"]}, 1),
        ({"armour": "chain", "items": ["plate +1"]}, 2),
        ({"shield": 3, "items": ["shield +1"]}, 6),
    ],
)
def test_the_best_armour_is_what_is_worn(keys, armour_class):
    assert creature(**keys).armour_class == armour_class
