"""`order`, `compare` and `fight`."""

from pathlib import Path

import pytest

from firstblow import compare
from firstblow.encounter.encounter_file import load_encounter
from firstblow.encounter.muster import line_up, line_up_under
from firstblow.referee.first_round import declared
from firstblow.rulebook.rulings import find_ruling, lacks_bands, ruling_names

EXAMPLES = Path(__file__).parents[2] / "examples"
RUIN = EXAMPLES / "ruin.yaml"


def first_ranks(order):
    return {each["actor"]: each["rank"] for each in reversed(order)}


@pytest.mark.parametrize(
    "dice", ["party=3,gnolls=2", "3,2", "3 2", "Gnolls=2 Party=3", "party: 3; gnolls: 2"]
)
def test_dice_as_people_type_them(cli, dice):
    answer = cli("order", RUIN, "--dice", dice, "--json").json
    assert (answer["rounds"][0]["dice"], answer["seed"]) == ({"party": 3, "gnolls": 2}, None)


def test_the_dagger_beats_the_spell_and_the_reason_has_the_sum(cli):
    """Its speed of 2 less the losing 2 is 0, which is before command's 1 segment."""
    order = cli("order", RUIN, "--dice", "3,2", "--json").json["rounds"][0]["order"]
    ranks = first_ranks(order)
    assert ranks["Knifeman"] < ranks["Alex"] < ranks["Archer"] < ranks["Axeman"] < ranks["Pikeman"]
    assert next(each["segment"] for each in order if each["actor"] == "Knifeman") == 0
    assert "speed 2 against losing die 2 gives 0" in cli("order", RUIN, "--dice", "3,2").out


def test_every_roll(cli):
    rounds = cli("order", RUIN, "--dice", "all", "--json").json["rounds"]
    assert len({tuple(each["dice"].values()) for each in rounds}) == 36
    # An arrow is before a spell of one segment only when the archer's side wins: 15 rolls of the 36.
    ranks = [first_ranks(each["order"]) for each in rounds]
    assert sum(each["Archer"] < each["Alex"] for each in ranks) == 15


def test_a_die_each_is_typed_by_name(cli):
    dice = "party=4,gnolls=5,Knifeman=10"
    [played] = cli("order", RUIN, "--ruling", "d10", "--dice", dice, "--json").json["rounds"]
    ranks = first_ranks(played["order"])
    assert ranks["Knifeman"] < ranks["Alex"] < ranks["Pikeman"] < ranks["Ambrose"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["order", "--dice", "party=7,gnolls=2"], "d6"),
        (["order", "--dice", "prty=3"], "did you mean party?"),
        (["order", "--dice", "three"], "like party=3,gnolls=2"),
        (["order", "--dice", "9" * 5000 + ",1"], "write the dice like"),
        (["order", "--dice", "all", "--ruling", "d10"], "past the limit"),
        (["order", "--dice", "2,2", "--ruling", "fixed-sides"], "rolled again"),
        (["order", "--ruling", "eldritch"], "dexterity_bands"),
        (["fight", "--ruling", "osirc3"], "did you mean osric3?"),
        (["fight", "--ruling", "x" * 5000], "no ruling"),
        (["fight", "--seed=-1"], "a seed is"),
        (["compare", "--dice", "all"], "one roll"),
        (["compare", "--rulings", "dmg," * 27], "26 rulings"),
    ],
)
def test_bad_arguments(cli, arguments, cause):
    run = cli(arguments[0], RUIN, *arguments[1:])
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


def test_compare_marks_the_disagreement(cli):
    """On dice of 2 and 1 the dagger's number equals the spell's, which is where these two part."""
    dmg, steps = cli("compare", RUIN, "--dice", "2,1", "--rulings", "dmg,dmg-steps", "--json").json["rulings"]
    assert first_ranks(dmg["order"])["Alex"] == first_ranks(dmg["order"])["Knifeman"]
    assert (steps["agrees"], set(steps["moved"])) == (False, {"Alex: cast", "Knifeman: strike"})
    assert "the same order" in cli("compare", RUIN, "--dice", "1,6", "--rulings", "dmg,dmg-steps").out


def test_compare_covers_every_ruling_and_says_what_it_assumed(cli):
    answer = cli("compare", RUIN, "--dice", "3,2", "--json").json
    readings = {each["ruling"]: each for each in answer["rulings"]}
    assert {*readings, *answer["left_out"]} == set(ruling_names())
    assert (list(answer["left_out"]), readings["dmg"]["assumed"]) == (["eldritch"], None)
    assert "d10" in readings["2e"]["assumed"]


def test_compare_leaves_out_a_ruling_that_cannot_take_the_file(cli, tmp_path):
    file = tmp_path / "wish.yaml"
    file.write_text("ruling: bx\nsides: {a: [{class: mu, level: 18, declare: cast wish}], b: [{hd: 1}]}")
    assert "no fixed casting time" in cli("compare", file, "--json").json["left_out"]["dmg"]


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("*.yaml")), ids=lambda file: file.name)
def test_a_fight_shows_its_seed_and_the_seed_repeats_it(cli, file):
    log = cli("fight", file, "--seed", 0, "--json").json
    assert (log["seed"], log["events"][-1]["kind"], log["events"][-1]["round"]) == (
        0,
        "fight-ends",
        log["rounds"],
    )
    assert log == cli("fight", file, "--seed", 0, "--json").json
    assert all(each["text"] for each in log["events"])
    unseeded = cli("fight", file).out
    seed = unseeded.splitlines()[0].split("seed ")[1].rstrip(".")
    assert cli("fight", file, "--seed", seed).out == unseeded


@pytest.mark.parametrize("edition", ["1e", "odnd"])
def test_compare_finds_what_each_ruling_would_find_by_itself(edition):
    party = [
        {"class": "magic-user", "level": 7, "weapon": "dagger", "spells": ["sleep", "fireball", "haste"]},
        {"class": "cleric", "level": 6, "weapon": ["mace", "hammer +1"], "spells": ["bless", "hold person"]},
    ]
    crypt = {"edition": edition, "sides": {"party": party, "dead": ["2 wights", "3 gnolls", "type II demon"]}}
    musters = [line_up(load_encounter(crypt))]
    declared(musters[0], 1)
    for ruling in (each for each in map(find_ruling, ruling_names()) if not lacks_bands(each)):
        shared, alone = line_up_under(ruling, musters), line_up(load_encounter(crypt, ruling))
        assert declared(shared, 1) == declared(alone, 1)
        for part in ("figures", "profiles", "attacks", "powers", "stock"):
            assert getattr(shared.fight, part) == getattr(alone.fight, part)
        assert alone.fight.estimates.items() <= shared.fight.estimates.items()
        musters.append(shared)
    assert any(each.on_call for each in musters[0].fight.profiles)
    assert len({id(each.fight.estimates) for each in musters}) == 1


def test_one_ruling_may_be_named_without_a_list():
    assert [each.ruling for each in compare(RUIN, rulings="osric3").rulings] == ["osric3"]
