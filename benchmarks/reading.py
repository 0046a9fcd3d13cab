"""How well and how fast stat blocks are read, and whether damaged ones can break the reader.

python benchmarks/reading.py
python benchmarks/reading.py --score LABELLED.jsonl...
python benchmarks/reading.py --fuzz SECONDS [TEXT_FILE]...
"""

import json
import random
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from firstblow import InputError
from firstblow.creatures.spec import CreatureSpec
from firstblow.encounter.reading import StatBlock, read_roster, read_text_blocks
from firstblow.plumbing.notation import read_dice

# The fields that are text. For any other, a text only describes what is wanted.
_WORDED = {"name", "hd", "monster", "number_appearing", "attack_rate", "hit_only_by", "saves_as"}
KINDS = ("gnolls", "ghouls", "cave lurkers", "hill giants", "marsh wights", "cultists")
WEAPONS = ("long sword", "spear", "morning star", "rusty cleaver")
DIALECTS = (
    "Beyond the arch, {count} {name} (AC {ac}; MV 9”; HD {hd}+1; hp {hp}; #AT 1; D 2-8 or by weapon) wait.",
    "{name} ({count}): AC {ac}; MV 12; HD {hd}; hp {hp}; THAC0 17; #AT 1; Dmg 1d8 ({weapon}); SZ M; ML 12",
    "{name}: AC {ac} [{up}], HD {hd}* (9hp), Att 2 × claw (1d3), 1 × bite (1d6), MV 90’ (30’), ML 9",
    "{name}\nFREQUENCY: Rare\nARMOR CLASS: {ac}\nMOVE: 12”\nHIT DICE: {hd}\nDAMAGE/ATTACK: 1-4/1-4/2-12",
    "{name}, F{hd}: AC {ac}; hp 20; {weapon}; S 16, I 9, W 11, D 14, C 15, Ch 8",
)


def module_text(blocks: int) -> str:
    """Every name differs, so that nothing is remembered from one block to the next."""
    dice = random.Random(blocks)
    rooms = []
    for _ in range(blocks):
        count, ac = dice.randint(2, 6), dice.randint(0, 9)
        rooms.append(
            dice.choice(DIALECTS).format(
                name=f"{''.join(dice.choices('aeioulmrst', k=7)).title()} {dice.choice(KINDS)}",
                count=count,
                ac=ac,
                up=19 - ac,
                hd=dice.randint(2, 8),
                hp=", ".join(str(dice.randint(8, 16)) for _ in range(count)),
                weapon=dice.choice(WEAPONS),
            )
        )
    return "\n\nThe floor is damp, and a draught comes from the north.\n\n".join(rooms)


def measure() -> None:
    for blocks in (1, 1_000, 10_000):
        text = module_text(blocks)
        start = time.process_time()
        creatures = read_text_blocks(text).creatures
        print(
            f"{blocks:>6} blocks: {len(creatures):>6} creatures in {time.process_time() - start:.2f} s of CPU"
        )


def field_of(creatures: list[StatBlock], key: str) -> object:
    """A field of the last creature, or of its line in an encounter file."""
    if key in ("groups", "creatures"):
        return [[each.name, each.count] for each in creatures] if key == "groups" else len(creatures)
    if not creatures:
        return None
    return getattr(creatures[-1], key, creatures[-1].combatant().get(key.removeprefix("combatant.")))


def marks_of(sample: dict[str, Any]) -> Counter[str]:
    """Scores one labelled block, and prints its faults. A block that yields no creature is unflagged."""
    text, extra = sample["text"], sample.get("extra", {})
    file = "pack.db" if text.startswith("{") else "party.csv" if text.startswith("Name,") else ""
    creatures = (read_roster(text.encode(), file) if file else read_text_blocks(text)).creatures
    last = creatures[-1] if creatures else None
    marks, faults = Counter(blocks=1), []
    if len(creatures) != 1 and not sample["expect"].keys() & {"groups", "creatures"}:
        faults.append(f"{len(creatures)} creatures: {[each.name for each in creatures]}")
    for key, value in sample["expect"].items():
        read = field_of(creatures, key)
        if isinstance(value, str) and key not in _WORDED:
            marks["in_words"] += 1
            continue
        flagged = last is not None and any(doubt.part == key for doubt in last.spec.doubts)
        marks.update(fields=1, right=read == value, needless=flagged and read == value)
        if read != value:
            marks["unflagged"] += not flagged
            faults.append(f"{'flagged' if flagged else 'UNFLAGGED'} {key}: {read!r} for {value!r}")
    fights_with = last.combatant() if last else {}
    for key in ("powers", "spells", "items"):
        working = str(last.powers if last and key == "powers" else fights_with.get(key, "")).lower()
        for words in extra.get(key, ()):
            marks.update(printed=1, working=words.lower() in working)
            if words.lower() not in working:
                faults.append(f"not among its {key}: {words}")
    if faults:
        print(repr(text[:300]), *faults, sep="\n  ")
    return marks


def score(files: list[str]) -> None:
    """Each line of a file has a block's `text`, and under `expect` the fields that it should give.

    Under `extra`, its `powers`, `spells` and `items` list words from the names of those that should work.
    """
    totals = {
        file: sum(map(marks_of, map(json.loads, Path(file).read_text("utf-8").splitlines())), Counter[str]())
        for file in files
    }
    for name, marks in (totals | {"in all": sum(totals.values(), Counter[str]())}).items():
        print(
            f"{name}: {marks['blocks']} blocks, {marks['right']} of {marks['fields']} fields right "
            f"({marks['right'] / marks['fields']:.1%}), {marks['unflagged']} wrong and unflagged, "
            f"{marks['needless']} right but flagged; {marks['working']} of {marks['printed']} powers work; "
            f"{marks['in_words']} expected in words, and not scored"
        )


def damaged(text: str, others: list[str], dice: random.Random) -> str:
    for _ in range(dice.randint(1, 8)):
        start = dice.randint(0, len(text))
        end = start + dice.randint(0, 12)
        other = dice.choice(others)
        patches = (
            "",
            dice.choice("()[]<>;,.:/+-x#|\"'½×–\n\t 0dl²٣\0"),
            str(dice.choice((0, 1, 12, 99, 4097, 10**9))),
            chr(dice.randint(1, 0x2FFF)),
            other[(cut := dice.randint(0, len(other))) : cut + dice.randint(1, 60)],
            text[start:end] * dice.choice((2, 2, 3, 3, 30, 400)),
        )
        text = text[:start] + dice.choice(patches) + text[dice.choice((start, end)) :]
    return text


def fuzz(seconds: float, files: list[str]) -> None:
    dice = random.Random(seconds)
    seeds = module_text(100).split("\n\n")[::2]
    seeds += [block for file in files for block in Path(file).read_text("utf-8").split("\n\n\n")]
    rolls = ["2d4+1", "1-8", "d%", "3", "2–12 + 3"]
    tried, slowest, faults = 0, (0.0, ""), {}
    stop = time.monotonic() + seconds
    while time.monotonic() < stop:
        text, roll = damaged(dice.choice(seeds), seeds, dice), damaged(dice.choice(rolls), rolls, dice)
        start = time.process_time()
        try:
            for creature in read_text_blocks(text, dice.choice(("1e", "odnd"))).creatures:
                CreatureSpec.model_validate(creature.combatant())
            with suppress(InputError):
                read_dice(roll)
        except Exception as error:
            faults.setdefault(
                str(traceback.extract_tb(error.__traceback__)[-1]), (error, text[:400], roll[:40])
            )
        tried, slowest = tried + 1, max(slowest, (time.process_time() - start, text))
    print(f"{tried} blocks and as many dice: {len(faults)} faults")
    print(f"slowest: {slowest[0]:.2f} s for {len(slowest[1])} letters, {slowest[1][:400]!r}")
    for place, fault in faults.items():
        print(place, *map(repr, fault), sep="\n  ")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--fuzz"]:
        fuzz(float(sys.argv[2]), sys.argv[3:])
    elif sys.argv[1:2] == ["--score"]:
        score(sys.argv[2:])
    else:
        measure()
