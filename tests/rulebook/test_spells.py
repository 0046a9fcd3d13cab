import csv
import re
from pathlib import Path

import pytest

from firstblow.kernel.model.codes import Aim, Harm, OnSave, Outcome, Save, Source, Trait
from firstblow.kernel.model.definitions import Roll
from firstblow.kernel.powers.areas import is_only_timed
from firstblow.plumbing.errors import InputError
from firstblow.rulebook.catalogue import catalogue
from firstblow.rulebook.conditions import condition_kind
from firstblow.rulebook.hit_dice import read_hit_dice
from firstblow.rulebook.items import Bearer, find_item
from firstblow.rulebook.power_figures import build_power
from firstblow.rulebook.powers import describe_power
from firstblow.rulebook.spells import find_spell, spell_names, spell_versions

ROOT = Path(__file__).parents[2]
TABLES = ROOT.parent / "shared/rules/tables"
EDITIONS = ["1e", "odnd"]
with_tables = pytest.mark.skipif(not TABLES.is_dir(), reason="no reference tables")


def reference(name):
    with (TABLES / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def cast(name, level, *lists, edition="1e"):
    return build_power(find_spell(name, edition, lists).form, level)


def reaching(power, hit_dice, traits=0):
    rank = read_hit_dice(hit_dice).rank
    return [
        each
        for each in power.effects
        if each.least_hit_dice <= rank <= each.most_hit_dice
        and not each.unless & traits
        and (not each.only or each.only & traits)
    ]


@with_tables
def test_all_414_by_their_printed_names():
    rows = reference("adnd_spells")
    assert len(rows) == 414
    for row in rows:
        spell = find_spell(row["name"], "1e", [row["class"]])
        segments = int(float(row["casting_segments"])) if row["casting_segments"] else None
        assert (spell.spell_list, spell.form.level) == (row["class"], int(row["level"])), row["name"]
        assert spell.form.segments == segments, row["name"]
        if row["range_base_inches"] and float(row["range_base_inches"]) + float(
            row["range_per_level_inches"]
        ):
            inches = float(row["range_base_inches"]) + 20 * float(row["range_per_level_inches"])
            inches = min(inches, float(row["range_max_inches"] or inches))
            assert build_power(spell.form, 20).reach == max(10, 10 * inches), row["name"]


@with_tables
def test_the_62_take_effect_on_every_list():
    rows = reference("adnd_spell_effects")
    assert len(rows) == 62
    for row in rows:
        assert all(spell.form.effects for spell in spell_versions(row["name"], "1e")), row["name"]


@with_tables
def test_no_owners_name_ships():
    owners = {row["name"].split("'")[0] for row in reference("adnd_spells") if row["named_after_character"]}
    text = " ".join(path.read_text("utf-8") for path in (ROOT / "src").glob("**/data/spells/*"))
    assert owners
    assert "floating disc" in text
    assert not [owner for owner in owners if re.search(rf"\b{owner}\b", text, re.IGNORECASE)]


@pytest.mark.parametrize("edition", EDITIONS)
def test_everything_builds_at_every_level(edition):
    forms = [spell.form for name in spell_names(edition) for spell in spell_versions(name, edition)]
    for form in forms:
        assert describe_power(form, 7)
        for level in range(1, 31):
            power = build_power(form, level)
            assert bool(power.effect_count) == bool(form.effects), (form.name, level)
            assert power.effects or power.barrier or is_only_timed(power)


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_spell_has_a_scroll_and_every_entry_a_spell(edition):
    for name in spell_names(edition):
        for spell in spell_versions(name, edition):
            item = find_item(f"scroll of {name}", edition, Bearer(levels=((spell.spell_list, 20),)))
            (scroll,) = item.powers
            assert (scroll.source, item.uses, scroll.effects) == (Source.SCROLL, 1, spell.form.effects)
    assert set(catalogue(f"spells/{edition}").names) <= set(spell_names(edition))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Fire Ball", "fireball"),
        ("silence", "silence, 15' radius"),
        ("Silence 15 ft radius", "silence, 15' radius"),
        ("silence 15’ r.", "silence, 15' radius"),
        ("cure light", "cure light wounds"),
        ("inflict light wounds", "cause light wounds"),
        ("E.S.P.", "ESP"),
        ("colour spray", "color spray"),
        ("magic missiles", "magic missile"),
        ("sleep spell", "sleep"),
        ("Monster Summoning 2", "monster summoning II"),
        ("purify food and drink", "purify food & drink"),
        ("power word stun", "power word, stun"),
        ("prot. from evil 10'", "protection from evil, 10' radius"),
        ("Alex’s Floating Disk", "floating disc"),
        ("robins tiny hut", "tiny hut"),
        ("Alex's sword", "mage's sword"),
        ("chariot of Alex", "chariot of fire"),
    ],
)
def test_everyday_spellings(typed, name):
    assert find_spell(typed, "1e").name == name


@pytest.mark.parametrize(
    ("find", "name", "edition", "message"),
    [
        (find_spell, "firebal", "1e", "no spell 'firebal'; did you mean fireball?"),
        (find_spell, "Alex's fireball", "1e", "no spell 'Alex's fireball'"),
        (find_spell, "", "1e", "no spell ''"),
        (find_spell, "magic missile", "odnd", "no spell 'magic missile' in odnd, only in 1e"),
        (
            find_item,
            "wand of firebals",
            "1e",
            "no item 'wand of firebals'; did you mean wand of fireballs?",
        ),
        (find_item, "scroll of webb", "1e", "no spell 'webb'; did you mean web?"),
        (find_item, "potion of web", "1e", "no item 'potion of web'"),
        (find_item, "hat", "1e", "no item 'hat'"),
    ],
)
def test_unknown_names(find, name, edition, message):
    with pytest.raises(InputError, match="^" + re.escape(message)):
        find(name, edition)


def test_the_casters_list_decides():
    cleric, mage = cast("hold person", 5, "cleric"), cast("hold person", 5)
    assert (cleric.segments, cleric.level, cleric.most.bonus, cleric.save_alone) == (5, 2, 3, -2)
    assert (mage.segments, mage.level, mage.most.bonus, mage.save_alone) == (3, 3, 4, -3)
    assert (cleric.effects[0].duration.bonus, mage.effects[0].duration.bonus) == (9, 10)
    assert find_spell("cure light wounds", "1e", ["druid", "cleric"]).form.segments == 4
    assert find_spell("fireball", "1e", ["cleric"]).spell_list == "magic-user"
    assert [each.spell_list for each in spell_versions("dispel magic", "1e")] == [
        "magic-user",
        "cleric",
        "druid",
    ]
    assert find_spell("wish", "1e").form.segments is None


@pytest.mark.parametrize(
    ("name", "level", "amount"),
    [
        ("fireball", 12, Roll(12, 6)),
        ("magic missile", 2, Roll(1, 4, 1)),
        ("magic missile", 5, Roll(3, 4, 3)),
        ("cone of cold", 10, Roll(10, 4, 10)),
        ("call lightning", 4, Roll(6, 8)),
        ("cause serious wounds", 7, Roll(2, 8, 1)),
        ("ray of enfeeblement", 4, Roll(0, 0, 27)),
        ("meteor swarm", 18, Roll(10, 4)),
    ],
)
def test_amounts(name, level, amount):
    assert cast(name, level).effects[0].amount == amount


@pytest.mark.parametrize(
    ("edition", "hit_dice", "numbers"),
    [
        ("1e", "1-1", [Roll(4, 4)]),
        ("1e", "1+1", [Roll(2, 4)]),
        ("1e", "3", [Roll(1, 4)]),
        ("1e", "4", [Roll(1, 2)]),
        ("1e", "4+4", [Roll(1, 2, -1)]),
        ("1e", "5", []),
        ("odnd", "1+1", [Roll(2, 8)]),
        ("odnd", "2", [Roll(2, 6)]),
        ("odnd", "4+2", []),
    ],
)
def test_sleep(edition, hit_dice, numbers):
    sleep = cast("sleep", 1, edition=edition)
    assert [each.number for each in reaching(sleep, hit_dice)] == numbers
    assert not reaching(sleep, hit_dice, Trait.UNDEAD)
    assert sleep.harm == Harm.SLEEP | Harm.MAGIC | Harm.SPELL | Harm.AREA


@pytest.mark.parametrize(
    ("hit_dice", "traits", "saves"),
    [
        ("5+3", 0, [OnSave.NO_SAVE]),
        ("6", 0, [OnSave.NEGATES]),
        ("1", Trait.CLEVER, [OnSave.NEGATES]),
        ("6", Trait.CLEVER, [OnSave.NEGATES]),
        ("1", Trait.UNDEAD, []),
    ],
)
def test_command(hit_dice, traits, saves):
    effects = reaching(cast("command", 1), hit_dice, traits | Trait.INTELLIGENT)
    assert [each.on_save for each in effects] == saves
    assert all(
        (each.condition, each.duration) == (condition_kind("commanded"), Roll(bonus=1)) for each in effects
    )


def test_cures_and_their_reverses():
    cure, wound, harm = cast("cure light wounds", 1), cast("cause light wounds", 1), cast("harm", 11)
    assert (cure.aim, cure.needs_hit, cure.effects[0].outcome) == (Aim.FRIEND, False, Outcome.HEAL)
    assert (wound.aim, wound.needs_hit, wound.effects[0].outcome) == (Aim.FOE, True, Outcome.DAMAGE)
    assert (harm.segments, harm.effects[0].outcome, harm.effects[0].amount) == (10, Outcome.LEAVE, Roll(1, 4))
    assert cast("curse", 1).effects[0].amount == Roll(bonus=-1)


def test_the_spells_of_1974():
    assert cast("cure light wounds", 2, edition="odnd").effects[0].amount == Roll(1, 6, 1)
    assert find_spell("bless", "odnd").form.level == 2
    assert find_spell("finger of death", "odnd")[:2] == ("finger of death", "cleric")
    fireball = find_spell("fire ball", "odnd")
    assert (fireball.casting_time, fireball.form.segments, fireball.range) == ("not stated", 3, '24"')
    hold = build_power(find_spell("hold person", "odnd", ["cleric"]).form, 4, rounds_per_turn=1)
    assert (hold.reach, hold.effects[0].duration.bonus, hold.effects[0].duration_unit) == (180, 9, 10)


@pytest.mark.parametrize(
    ("name", "edition", "segments", "amount", "save"),
    [
        ("Wand of Fire Balls", "1e", 2, Roll(6, 6), Save.WAND),
        ("wand of magic missiles", "1e", 3, Roll(1, 4, 1), Save.WAND),
        ("wand of burning hands", "1e", 1, Roll(0, 0, 6), Save.WAND),
        ("lightning wand", "1e", 2, Roll(6, 6), Save.WAND),
        ("staff of fireballs", "1e", 2, Roll(8, 6), Save.SPELL),
        ("healing potion", "1e", 1, Roll(2, 4, 2), Save.SPELL),
        ("scroll of fireball", "1e", 3, Roll(6, 6), Save.SPELL),
        ("scroll of cone of cold", "1e", 5, Roll(10, 4, 10), Save.SPELL),
        ("potion of healing", "odnd", 1, Roll(1, 6, 1), Save.SPELL),
        ("wand of cold", "odnd", 2, Roll(6, 6), Save.WAND),
    ],
)
def test_devices(name, edition, segments, amount, save):
    power = build_power(find_item(name, edition).powers[0], 1)
    assert (power.segments, power.effects[0].amount, power.save) == (segments, amount, save)


def test_a_sixth_level_scroll_is_written_at_the_thirteenth():
    assert find_item("scroll of disintegrate", "1e").powers[0].caster_level == 13


def test_a_wand_with_no_known_time_has_none():
    assert find_item("wand of sleep", "1e").powers[0].segments is None
