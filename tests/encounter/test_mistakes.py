"""A careless file gets one message, with the file, line and cause of each mistake."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import firstblow
from firstblow.creatures.spec import CreatureSpec
from firstblow.encounter.forms import EncounterForm
from firstblow.plumbing.document import parse_yaml
from firstblow.rulebook.forms import keys_of

SIDES = "sides: {party: [{class: fighter}], orcs: [{monster: orc}]}\n"


def member(text):
    return f"sides:\n  orcs: [{{monster: orc}}]\n  party:\n    - {text}\n"


def test_all_mistakes_are_told_at_once(refusal):
    told = refusal("""
    ruling: osirc3
    house: {moral: no}
    distnce: 30 ft
    weather: drizle of frogs
    sides:
      party:
        - name: Alex
          class: clerc
        - name: Brand
          class: fighter
          dex: 99
          weapons: [longswrod]
        - {class: thief, weapon: dagger, declare: {strike: Gnol 1}}
      gnolls:
        - {name: Gnoll, monster: gnoll, count: 2}
        - {name: Chief, mosnter: gnoll}
        - 4 gnols
    """)
    expected = [
        (1, "did you mean osric3?"),
        (2, "did you mean morale?"),
        (3, "unknown key 'distnce'; did you mean distance?"),
        (4, "drizle"),
        (8, "did you mean cleric?"),
        (11, "dexterity: should be at most 25, not 99"),
        (12, "no weapon 'longswrod'; did you mean long sword?"),
        (13, "did you mean Gnoll 1?"),
        (16, "did you mean monster?"),
        (17, "did you mean gnoll?"),
    ]
    assert len(told) == len(expected), told
    for line, (number, cause) in zip(told, expected, strict=True):
        assert line.startswith(f"room.yaml:{number}: ")
        assert cause in line


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (member("{clas: cleric}"), "did you mean class?"),
        (member("{name: Bob, ac: 5}"), "Bob needs a monster, a class and level, or hd"),
        (member("{hd: 3, attacks: 3}"), "the damage of each blow"),
        (member("{hd: 3, armor: chain, armour: plate}"), "'armor' and 'armour' are the same key"),
        (member("{class: mu, spells: 'sleep, web'}"), "like [sleep, web]"),
        (member("{hd: 1, size: big}"), "size: 'big' is not known here; choose from tiny"),
        (member("{hd: 1, hp: --3}"), "is not dice"),
        (member("{hd: 1, shield: wooden}"), "shield is yes, no, or its plus"),
        (member("{hd: 1, declare: strik Orc}"), "did you mean strike?"),
        (member('{hd: 1, name: "a\\e[2Jb"}'), "control character"),
        (member("{hd: 1, damage: 1d8}"), "goes under attacks"),
        (member("{hd: 1, attacks: claw}"), "like 'claw 1d4'"),
        (member("{class: thief, hp: 5/12}"), "under wounds"),
        (member("gnolls: 4"), "like {monster: orc, count: 4}"),
        (member(""), "not an empty entry"),
        (member("lost.csv"), "lost.csv: cannot be read"),
        ("sides:\n  party:\n    Alex: {class: cleric}\n  orcs: 2 orcs\n", "'- name: Alex'"),
        ("sides: {Orcs: 2 orcs, orcs: 2 orcs}", "a name of its own"),
        ("sides: {party: , orcs: 2 orcs}", "the side 'party' has nobody in it"),
        ("sides: [party, orcs]", "sides should be written as"),
        ("title: Empty", "'sides' is missing"),
        ("- 4 gnolls", "should be written as 'key: value' pairs"),
        ("sides: {party: [}", "not valid YAML"),
        (SIDES + "morale: no", "morale is a house rule"),
        (SIDES + "house: {spell_complexity: yes}", "is a choice of the ruling"),
        (SIDES + "house: none", "house is a file, or switches"),
        (SIDES + "surprise: [1, 2]", "surprise is none, roll, or the dice"),
        (SIDES + "edition: 5e", "choose from 1e, odnd"),
        (SIDES + "library: lost.yaml", "lost.yaml: cannot be read"),
        (SIDES + "ruling: eldritch", "Dexterity bands"),
        (SIDES + "ruling: {rolled_by: combatant}", "needs rolled_by: side"),
        (SIDES + "ruling: {based_on: eldritch, dexterity_bands: {3-9: 2}}", "leave out the score 10"),
        ("ruling: {die: 2, tied_dice: reroll}\nsides: {a: orc, b: orc, c: orc}", "always tie on a d2"),
    ],
)
def test_one_clear_message(refusal, text, cause):
    [told] = refusal(text)
    assert told.startswith("room.yaml:")
    assert cause in told


def test_mistakes_in_other_files_name_those_files(refusal, write):
    write("- {class: thief}\n- {class: fighter, weapon: sord}\n", "party.yaml")
    write("based_on: dmg\nlater_shots: soon\nhouse: {haste: 2}\n", "ours.yaml")
    told = refusal("ruling: ours.yaml\nsides: {party: party.yaml, orcs: 2 orcs}")
    starts = [
        "ours.yaml:2: later_shots: 'soon' i",
        "ours.yaml:3: haste",
        "room.yaml:2: party.yaml:2: no weapon",
    ]
    assert [line[: len(start)] for line, start in zip(told, starts, strict=True)] == starts


def test_a_faulty_library_does_not_blame_its_users(refusal, write):
    write("monsters:\n  lurker: {hd: 3, armor class: thick}\n", "marsh.yaml")
    told = refusal("library: marsh.yaml\n" + member("{monster: lurker}"))
    assert told == ["marsh.yaml:2: ac: should be a whole number, not 'thick'"]


def test_a_ruling_based_on_itself(refusal, write):
    write("based_on: ours.yaml\n", "ours.yaml")
    assert "goes round in a circle" in refusal(SIDES + "ruling: ours.yaml")[0]


@pytest.mark.parametrize(
    "text", [SIDES + "library: a.yaml", SIDES + "house: a.yaml", SIDES + "ruling: a.yaml", member("a.yaml")]
)
def test_pasted_text_opens_no_file(write, text):
    write("- 2 orcs", "a.yaml")
    with pytest.raises(firstblow.InputError, match=r"cannot be included here|no ruling 'a.yaml'"):
        firstblow.fight(parse_yaml(text))


LIMITS = {
    "0.3 MB": SIDES + "#" * 300_001,
    "20 levels": "sides: " + "[" * 30 + "]" * 30,
    "50,000 values": "k0: &k0 [1, 1]\n" + "".join(f"k{n + 1}: &k{n + 1} [*k{n}, *k{n}]\n" for n in range(40)),
    "2 to 8 sides": "sides: {" + ", ".join(f"s{n}: [{{hd: 1}}]" for n in range(9)) + "}",
    "at most 4096": member("{hd: 1, count: 1000000000}"),
    "4,096 combatants": member("{hd: 1, count: 4096}"),
    "512 kinds": "sides: {a: [&one {hd: 1}], b: [" + "*one, " * 600 + "]}",
    "200 dice": member("{hd: 1, attacks: [201d6]}"),
    "1000 sides": member("{hd: 1, attacks: [1d1001]}"),
    "100 hit dice": member("{hd: 101}"),
    "at most 40": member("{class: thief, level: 41}"),
    "99,999": member("{hd: 1, hp: 100000}"),
    "24 entries": member("{hd: 1, attacks: [" + "1d4, " * 25 + "]}"),
    "12 entries": member("{hd: 1, weapon: [" + "club, " * 13 + "]}"),
    "100 entries": member("{class: mu, spells: [" + "sleep, " * 101 + "]}"),
    "60 entries": member("{class: mu, items: [" + "potion of speed, " * 61 + "]}"),
    "20 entries": SIDES + "library: [" + "a.yaml, " * 21 + "]",
    "200 letters": member("{hd: 1, name: " + "x" * 201 + "}"),
    "100,000 ft": SIDES + "distance: 100001 ft",
}


@pytest.mark.parametrize("limit", LIMITS)
def test_each_limit_is_named(refusal, limit):
    [told] = refusal(LIMITS[limit])
    assert limit in told


WORDS = st.sampled_from(
    ["", "x", "yes", "-", "1/0", "--3", "9" * 5000, "a\0", "\ud800", "²", "2d6", "orc", "sleep"]
)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS | st.just("name"), inner, max_size=2),
    max_leaves=3,
)


@settings(max_examples=300)
@given(st.sampled_from([*keys_of(EncounterForm), *keys_of(CreatureSpec)]), ANYTHING)
def test_any_value_at_any_key_is_played_or_refused(key, value):
    alex = {"class": "cleric", "weapon": "mace"}
    encounter = {"sides": {"party": [alex], "orcs": [{"monster": "orc"}]}}
    (encounter if key in keys_of(EncounterForm) else alex)[key] = value
    try:
        assert firstblow.fight(encounter, seed=1).events[-1].kind == "fight-ends"
    except firstblow.InputError as error:
        assert str(error).startswith("encounter: ")


def test_a_mistyped_target_is_told_with_the_combatants_other_mistakes(refusal):
    told = refusal(member("{class: fighter, weapon: longswrod, declare: {strike: Orcc}}"))
    assert [line.rpartition("; ")[2] for line in told] == ["did you mean long sword?", "did you mean Orc?"]
