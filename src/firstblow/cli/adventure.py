"""`firstblow adventure`."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

import firstblow
from firstblow.cli.options import Dialect, Seed
from firstblow.cli.output import Json, console, print_json, print_notes, print_table
from firstblow.cli.saving import check_writable, make_folder
from firstblow.cli.waiting import Threads, waiting
from firstblow.plumbing.files import write_bytes
from firstblow.plumbing.words import counted, per_cent

if TYPE_CHECKING:
    from firstblow.adventure.rooms import Adventure, KeyedRoom


def adventure(
    file: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    party: str | None = None,
    room: str | None = None,
    save: str | None = None,
    edition: str | None = None,
    dialect: Dialect = None,
    seed: Seed = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Read a whole module, and rate its rooms for your party.

    Parameters
    ----------
    file
        Text, Markdown, HTML, or a PDF with a text layer; - for what you pipe in.
    party
        A roster, an exported party or an encounter file. Each room with creatures is then rated for them.
    room
        Only the room with this key, in full.
    save
        Write an encounter file for each room into this folder.
    edition
        1e or odnd: whose bestiary and weapon table fill the gaps. By default, the party's.
    """
    with waiting("fights") as (progress, stop):
        module = firstblow.read_adventure(
            file,
            edition,
            dialect,
            party=party,
            room=room,
            seed=seed,
            threads=threads,
            progress=progress,
            stop=stop,
        )
    saved = _save(module, Path(save), party) if save else ""
    if json:
        print_json(module)
        return
    if room:
        _print_room(module.rooms[0])
    else:
        _print_rooms(module)
    print_notes(module.notes)
    if saved:
        print(saved)


def _save(module: "Adventure", folder: Path, party: str | None) -> str:
    files = {folder / name: text for name, text in firstblow.adventure_files(module, party).items()}
    make_folder(folder)
    check_writable(*files)
    for path, text in files.items():
        write_bytes(path, text.encode())
    return f"Saved {counted(len(files), 'encounter file')} in {folder}."


def _danger(room: "KeyedRoom") -> list[str]:
    if room.danger is None:
        return ["", "", "", ""]
    chances = (room.danger.victory, room.danger.any_death, room.danger.party_lost)
    return [*(per_cent(each.rate, 0) for each in chances), room.danger.word]


def _print_rooms(module: "Adventure") -> None:
    from firstblow.adventure.rooms import muster_roll

    is_rated = module.seed is not None
    headings = [
        "Room",
        "Title",
        "Creatures",
        *(["Victory", "Any death", "All lost", "Danger"] if is_rated else []),
    ]
    console().print(module.title, style="bold")
    for section, rooms in groupby(module.rooms, lambda room: room.section):
        rows = [
            [room.id, room.title, muster_roll(room.creatures), *(_danger(room) if is_rated else [])]
            for room in rooms
        ]
        print()
        print_table(headings, rows, section)
    for table in module.wandering_tables:
        print()
        rows = [[row.roll, muster_roll(row.creatures) or row.text] for row in table.rows]
        print_table(("Roll", "Wandering"), rows, table.title)
    groups = [each for room in module.rooms for each in room.creatures]
    doubted = sum(bool(each.spec.doubts) for each in groups)
    print(f"\n{counted(len(module.rooms), 'room')} and {counted(len(groups), 'group')} of creatures.")
    if doubted:
        print(f"Something was guessed or unread in {counted(doubted, 'group')}: see them with --room KEY.")
    if module.elsewhere:
        console().print(f"In no room: {muster_roll(module.elsewhere)}.", soft_wrap=True)
    if is_rated:
        ended = " It was stopped before the end." if module.interrupted else ""
        print(f"Each chance is within 2 points, for a party that comes fresh (seed {module.seed}).{ended}")
        print("It plays sensibly, and runs when a fight looks hopeless.")
    print_notes(
        f"room {room.id}: {note}"
        for room in module.rooms
        for note in room.notes
        if is_rated and not room.danger and room.creatures
    )


def _print_room(room: "KeyedRoom") -> None:
    from firstblow.cli.read import remarks_on
    from firstblow.encounter.reading import stat_line

    lines = [room.heading, "", room.text, ""]
    for each in room.creatures:
        lines += [stat_line(each), *(f"  {text}" for text in remarks_on(each))]
    facts = {
        "Size": f"{room.size.length} by {room.size.width} ft" if room.size else "",
        "Treasure": "; ".join(each.text for each in room.treasure),
        "Danger": "{3}: victory {0}, any death {1}, all lost {2}".format(*_danger(room))
        if room.danger
        else "",
    }
    lines += [f"{heading}: {text}" for heading, text in facts.items() if text]
    console().print("\n".join(lines), soft_wrap=True)
    print_notes(room.notes)
