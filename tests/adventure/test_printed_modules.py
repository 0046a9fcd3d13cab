"""The ways of a module that was set in columns and runs to many pages."""

import textwrap
from itertools import zip_longest

import pytest

from firstblow.adventure.reading import adventure_from

PORCH = "1. PORCH A cold wind blows through the open door.\n"
HALL = "2. GREAT HALL Three ogres (hp 20, 19, 18) sit at the table.\n"
CELL = "3. CELL Straw covers the floor.\n"
KEY = PORCH + HALL + CELL
OGRES = [("1", []), ("2", [("ogres", 3)]), ("3", [])]


def read(text, name="module.txt"):
    return adventure_from(text.encode(), name)


def rooms(text, name="module.txt"):
    return [(room.key, [(c.name, c.count) for c in room.creatures]) for room in read(text, name).rooms]


def keys(text, name="module.txt"):
    return [room.key for room in read(text, name).rooms]


@pytest.mark.parametrize("width", range(30, 64, 3))
def test_the_width_of_a_column_changes_nothing(width):
    text = (
        "1. Porch: The door is barred from within, and those who force it must deal with 4 Giant Centipedes"
        " (AC 9; HD 1/4; hp 2, 2, 1, 1) that nest in the lintel and drop on whoever is first through it.\n"
        "2. Hall: The long table has been pushed against the north wall to make room for 6 Hill Giants"
        " (hp 41, 40, 39, 38, 37, 36) who wrestle here by day, and who will call for help from the"
        " cellar (3) if they are hard pressed by anyone that comes in by the south door.\n"
        "3. Cellar: The casks that line the walls are all empty, and there is nothing else to be found here."
    )
    wrapped = "\n".join(textwrap.fill(line, width) for line in text.splitlines())
    assert rooms(wrapped) == [("1", [("Giant Centipedes", 4)]), ("2", [("Hill Giants", 6)]), ("3", [])]


def test_a_word_that_the_column_broke():
    den = (
        "4. DEN The straw here is the bed of two hob-\ngoblins (AC 5; HD 1+1; hp 6, 5; D 1-\n"
        "8) who have lately taken in a stray half-\norc (AC 7; HD 1; hp 4) to cook for them."
    )
    read_ = [(each.name, each.attacks) for each in read(KEY + den).room("4").creatures]
    assert (read_[0], read_[1][0]) == (("hobgoblins", ["1d8"]), "stray half-orc")


def test_a_title_in_capitals_needs_no_stop():
    assert [room.title for room in read(KEY).rooms] == ["PORCH", "GREAT HALL", "CELL"]


def test_nor_does_its_key():
    assert keys(KEY + "4 GUEST CHAMBERS Two beds stand here.\n5. ATTIC It is bare.") == [*"12345"]


@pytest.mark.parametrize(
    "form",
    [
        "{title} (Hex {key})\n{text}",
        "{title} (Hex {key} and around it)\n{text}",
        "(Hex {key}) {title}. {text}",
    ],
)
def test_hexes_come_in_any_order(form):
    places = [
        ("205", "Gallows", "Three ghouls (HD 2; AC 6) dig here."),
        ("911", "Standing Stones", "Nothing stirs."),
        ("104", "Ford", "A troll (HD 6+6; AC 4) takes a toll."),
    ]
    text = "\n".join(form.format(key=key, title=title, text=text) for key, title, text in places)
    assert rooms(text) == [("205", [("ghouls", 3)]), ("911", []), ("104", [("troll", 1)])]


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("0105|0307|1204|1420", "0105 0307 1204 1420"),
        ("101|102|201|202", "101 102 201 202"),
        ("1A-1.|1A-2.|1A-3.|1A-4.", "1A-1 1A-2 1A-3 1A-4"),
        ("1.|2. and 3.|4.|5.", "1 2 3 4 5"),
        ("1)|2) - 4)|5)|6)", "1 2 3 4 5 6"),
        ("1.|2A–D.|3.|4.", "1 2A–D 3 4"),
        ("Encounter Cave I:|Encounter Cave II:|Encounter Cave III:|Encounter Cave IV:", "I II III IV"),
    ],
)
def test_ways_of_numbering(printed, expected):
    texts = ("The cave is bare.", "The cell is dark.", "A troll (HD 6; AC 4) lurks here.", "A well is dry.")
    lines = [f"{key} {text}" for key, text in zip(printed.split("|"), texts, strict=True)]
    assert keys("\n".join(lines)) == expected.split()


def test_a_range_is_not_a_level_because_of_the_tables():
    table = "Wandering monsters, {}:\n1-2. Orcs (1d4)\n3-4. Wolves (1d4)\n\n"
    text = table.format("north") + table.format("south") + KEY + "4-5. STORES Both are empty."
    assert keys(text) == [*"12345"]


def test_lettered_posts_within_a_room():
    posts = "Each of the following is manned:\nT1: 2 trolls (hp 30, 28)\nT2: 3 orcs (hp 5, 4, 3)\n"
    assert rooms(PORCH + HALL + posts + CELL)[2:4] == [("T1", [("trolls", 2)]), ("T2", [("orcs", 3)])]


LICENCE = (
    "OPEN GAME LICENSE Version 1.0a\n"
    + "".join(f"{n}. Terms of Use: You keep to the terms here, in every area.\n" for n in range(1, 15))
    + "15 COPYRIGHT NOTICE\nAll rights are kept.\n\n"
)


@pytest.mark.parametrize(
    "text",
    [
        LICENCE + KEY,
        KEY + "\nPRE-ROLLED PARTY\n1 CLERIC Dwarf 12 9 16 15 16 10\n2 THIEF Elf 9 14 11 17 16 8\n"
        "3 RANGER Human 16 13 14 13 17 7",
        KEY + "NON-PLAYER CHARACTERS\nOrla, Fighter 2: AC 4, hp 12",
        KEY + "\nSPELL BOOK\nL2: Knock, Levitate, Web.\nL3: Fireball, Haste, Slow.\nL4: Wall of Ice, Dig.",
    ],
    ids=["licence first", "party", "characters", "spells"],
)
def test_what_surrounds_a_key_is_no_part_of_it(text):
    assert rooms(text) == OGRES


def test_a_summary_of_the_rooms_is_not_more_rooms():
    summary = "Encounters\n1-1 Falling rocks\n1-2 Three ogres\n1-3 Pit in the floor\n\n"
    key = "".join(f"Area 1-{line}" for line in (PORCH, HALL, CELL))
    assert keys(summary + key) == ["1-1", "1-2", "1-3"]


def test_a_short_list_after_titled_rooms_is_no_key():
    key = "".join(f"{number}. CELL The floor is damp.\n\n" for number in range(1, 9))
    told = "The old man in the last cell talks.\n" + "".join(
        f"{number}. The floor of the great hall gave way in his father's day, and no one has gone down.\n"
        for number in range(1, 4)
    )
    assert keys(key + told) == [*"12345678"]


def test_the_last_room_keeps_a_later_paragraph_with_figures():
    last = "4. LOFT It is dusty.\n\nIn the rafters is a giant spider (hp 20)."
    assert rooms((KEY + last).replace(".\n", ".\n\n"))[-1] == ("4", [("giant spider", 1)])


def test_the_next_level_is_no_part_of_a_block():
    wolf = "4. DEN It stinks.\nWolf: HD 2+2; AC 7; Move 18\nLevel 2: The Pits\n5. PIT It is deep."
    assert read(KEY + wolf).room("5").section == "Level 2: The Pits"


@pytest.mark.parametrize(
    "line",
    [
        "**Ghouls (3):** Init +1; Atk bite +3 melee (1d4); AC 12; HD 2d6; Act 1d20",
        "**Ghoul (3):** Init -2; Atk bite +3 melee (1d4); AC 12; HD 2d6; Act 1d20",
    ],
)
def test_a_count_in_bold_is_no_key(line):
    text = f"## 1. Porch\n\nBare.\n\n## 2. Crypt\n\n{line}\n\n## 3. Cell\n\nBare."
    (ghouls,) = read(text, "a.md").room("2").creatures
    assert (ghouls.count, ghouls.attacks, keys(text, "a.md")) == (3, ["1d4"], [*"123"])


def test_a_title_that_names_a_place_may_name_creatures():
    text = KEY + "4. Tomb Robbers (5) AL: C, AC: 7, HD: 1, #AT: 1, DMG: 1d6"
    assert rooms(text)[-1] == ("4", [("Tomb Robbers", 5)])


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            "Three trolls lair here. They own 40 gp and a cracked lamp (hp 30, 29, 28).",
            ("trolls", [30, 29, 28]),
        ),
        ("Two ogres have come to serve the great smith (hp 20, 19).", ("ogres", [20, 19])),
        ("A basilisk has made its home here. Under the straw is a ring. (hp 33)", ("basilisk", [33])),
    ],
)
def test_hit_points_far_from_their_owners(words, expected):
    (group,) = read(f"{KEY}4. DEN {words}").room("4").creatures
    assert (group.name, group.hp) == expected


def test_hit_points_alone_show_who_is_to_be_fought():
    key = "".join(f"{number}. CELL Two orcs (hp 5, 4) sleep here.\n" for number in range(1, 10))
    assert rooms(key + "10. MEWS This was home to giant eagles, and their feathers lie about.")[-1] == (
        "10",
        [],
    )


def test_several_groups_are_not_shared_out_by_chance():
    text = KEY + "4-6. KITCHENS Here are 5 orcs (hp 5 each) and 3 wolves (hp 9 each)."
    assert rooms(text)[3] == ("4", [("orcs", 5), ("wolves", 3)])


def test_a_trap_that_strikes_as_a_monster():
    trap = "4. PASSAGE Each is attacked by a 2 HD monster (make the attack as a 4 HD monster if he runs)."
    assert rooms(KEY + trap)[-1] == ("4", [])


def wanderers(text):
    return [(each.creature.name, each.creature.number_appearing) for each in read(text).wandering]


def test_a_table_whose_headings_take_two_lines():
    table = "WANDERING MONSTERS\nDie\nRoll Creature\n1 Orcs, 2-8\n2 Wolves, 1-4\n\n"
    assert wanderers(table + KEY) == [("Orcs", "2d4"), ("Wolves", "1d4")]


def test_a_table_for_each_part_of_a_level():
    tables = (
        "Wandering Monsters:\nNorth Wing: Areas 1-2. Encounter 1 in 8\n1-3. 1-4 Orcs\n4-6. 1-2 Ogres\n"
        "South Wing: Area 3. Encounter 1 in 6\n1-3. 1-6 Wolves\n4-6. 1-3 Ghouls\n\n"
    )
    assert [name for name, _ in wanderers(tables + KEY)] == ["Orcs", "Ogres", "Wolves", "Ghouls"]


def test_the_last_row_of_a_table_does_not_swallow_a_room():
    table = "Wandering Monsters\n1 1d4 orcs\n2 1d2 ghouls\n3-6 No encounter\n"
    assert keys(table + "".join(f"1A-{line}" for line in (PORCH, HALL, CELL))) == ["1A-1", "1A-2", "1A-3"]


AMBUSH = (
    "# The Fen\n\n## The Ford\n\n- **Bandits** ×7: AC 7, HD 1 (6hp), Att 1 × sword (1d8)\n\n"
    "### Stats\n\n- **Grub** (ogre): AC 5, HD 4+1 (21hp), Att 1 × club (1d10)\n"
    "- **Marsh goblins:** AC 4, HD 1-1 (4hp), Att 1 × spear (1d6)\n\n## The Tower\n\n"
    "### 1. Porch\n\n8 goblin guards lounge here.\n\n### 2. Hall\n\nBare.\n\n### 3. Cell\n\nBare."
)


def test_a_fight_with_only_a_heading():
    assert rooms(AMBUSH, "a.md")[0] == ("The Ford", [("Bandits", 7)])
    assert keys(AMBUSH, "a.md") == ["The Ford", "1", "2", "3"]


def test_guards_have_the_figures_of_their_tribe():
    (guards,) = read(AMBUSH, "a.md").room("1").creatures
    assert (guards.count, guards.ac, guards.hp) == (8, 4, [4] * 8)


@pytest.mark.parametrize("row", ["{}  {}  {}  {}  {}  {}", "| {} | {} | {} | {} | {} | {} |"])
def test_a_roster_by_room(row):
    table = [
        ("Room", "Monster", "No.", "AC", "HD", "hp"),
        (1, "Wolf", 1, 7, 2, 9),
        (3, "Orcs", 2, 6, 1, "4, 3"),
    ]
    adventure = read(KEY + "MONSTER ROSTER\n" + "\n".join(row.format(*cells) for cells in table))
    assert [[(each.name, each.hp) for each in adventure.room(key).creatures] for key in "13"] == [
        [("Wolf", [9])],
        [("Orcs", [4, 3])],
    ]


def test_two_columns_side_by_side_in_plain_text():
    filler = "The walls are damp, and the draught from below is enough to make a torch gutter and go out. "
    first, second = (
        [line for room in half for line in textwrap.wrap(f"{room.strip()} {filler * 2}", 40)]
        for half in ((PORCH, HALL), (CELL, "4. DEN Two wolves (hp 9, 8) sleep here."))
    )
    page = "\n".join(f"{left:<45}{right}" for left, right in zip_longest(first, second, fillvalue=""))
    assert rooms(page) == [*OGRES, ("4", [("wolves", 2)])]


def test_a_chapter_numbered_nought_heads_its_rooms():
    text = "1.0 The Ground Floor\n" + "".join(
        f"1.{line.replace('. ', ' ', 1)}" for line in (PORCH, HALL, CELL)
    )
    assert keys(text) == ["1.1", "1.2", "1.3"]


def test_a_table_whose_rolls_stand_above_their_results():
    table = "Wandering Monsters\nRoll\n1\n1-4 Orcs\n2-4\n2-8 Wolves\n5-6\n1-2 Ogres\n\n"
    assert wanderers(table + KEY) == [("Orcs", "1d4"), ("Wolves", "2d4"), ("Ogres", "1d2")]


def test_hit_dice_that_begin_a_line_are_no_key():
    assert keys(KEY + "A slug lies in it, with\n\n4 HD (HP: 17). It is asleep.") == [*"123"]
