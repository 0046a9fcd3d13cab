"""`firstblow encounter`."""

from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

import firstblow
from firstblow.cli.options import Seed, Thousands
from firstblow.cli.output import Json, print_json, print_notes, print_table
from firstblow.cli.saving import check_writable, make_folder, save_and_print
from firstblow.plumbing.answers import as_data
from firstblow.plumbing.errors import InputError
from firstblow.plumbing.files import read_text, write_bytes

if TYPE_CHECKING:
    from firstblow.aids.dungeon.analysing import Depth, DungeonAnalysis
    from firstblow.aids.dungeon.rolling import DungeonEncounters

MOST_FILES = 1000
MOST_WITH_DICE = 10  # A longer list leaves its dice to --json.
MOST_INDENTED = 1000  # Nobody reads more by eye, and indenting is four times as slow.
BAR = 16


def encounter(
    *,
    level: Annotated[int | None, Parameter(alias="--depth")] = None,
    count: Annotated[int, Thousands] = 1,
    seed: Seed = None,
    matrix: str | None = None,
    edition: str | None = None,
    party: str | None = None,
    tables: str | None = None,
    dice: Annotated[str, Parameter(allow_leading_hyphen=True, show_default=False)] = "",
    reaction_bonus: int = 0,
    rooms: str | None = None,
    occupied: int | None = None,
    encounter: bool = False,
    save: Path | None = None,
    analyse: Annotated[bool, Parameter(alias="--analyze")] = False,
    fights: Annotated[int | None, Thousands] = None,
    plot: str | None = None,
    json: Json = False,
) -> None:
    """Roll dungeon encounters, stock rooms, or see how deadly each depth is.

    Args:
        level: The dungeon level. The first, by default; with --analyse, all.
        count: How many encounters to roll.
        matrix: alternative (the default), original, or dmg for 1e's Appendix C.
        edition: 1e or odnd. By default, the party's, or else 1e.
        party: A roster, an exported party, or an encounter file whose party is taken.
        tables: Your own level tables as CSV, or as YAML with any matrix and monsters.
        dice: What you rolled for level, monster, number, each side's surprise, distance and reaction,
            like 4,7,3; or by name, like level=4,reaction=80. The rest are rolled.
        reaction_bonus: Added to the reaction roll.
        rooms: Stock rooms: how many, their names between commas, or a .txt file with one a line.
        occupied: The chance in 6 that a room holds a monster. 2, by default.
        encounter: Print an encounter file.
        save: Write one encounter to this .yaml file, or each to a file in this folder.
        analyse: Show what each depth holds and, with --party, how often it kills.
        fights: With --analyse, the fewest fights behind each chance.
        plot: With --analyse, write a chart to this .png, .svg or .pdf file.
    """
    if analyse:
        if count != 1 or dice or rooms or occupied or encounter or save or reaction_bonus:
            raise InputError("--analyse rolls no encounter; it takes --level, --matrix, --party and --tables")
        found = _analyse(party, level, matrix, edition, tables, fights, seed, plot)
        files = [(plot, firstblow.plot_dungeon)] if plot else []
        return save_and_print(found, files, lambda _: _print_analysis(found), json)
    if fights is not None or plot:
        raise InputError("--fights and --plot go with --analyse")
    if encounter and (json or count != 1 or rooms):
        raise InputError("--encounter prints one file and nothing else; for more, use --save with a folder")
    rolled = firstblow.roll_encounters(
        1 if level is None else level,
        count,
        seed=seed,
        matrix=matrix,
        edition=edition,
        party=party,
        tables=tables,
        dice=dice,
        reaction_bonus=reaction_bonus,
        rooms=read_text(rooms) if rooms and rooms.lower().endswith((".txt", ".md", ".csv")) else rooms,
        occupied=occupied,
    )
    saved = _save(rolled, save) if save else ""
    if json and len(rolled.encounters) > MOST_INDENTED:
        return print(dumps(as_data(rolled)))
    if json:
        return print_json(rolled)
    return print(rolled.encounters[0].text(), end="") if encounter else _print_encounters(rolled, saved)


def _save(rolled: "DungeonEncounters", path: Path) -> str:
    encounters = rolled.encounters
    if path.suffix.lower() in (".yaml", ".yml"):
        if len(encounters) != 1:
            raise InputError(f"{path}: a file holds one encounter, not {len(encounters)}; name a folder")
        check_writable(path)
        write_bytes(path, encounters[0].text().encode())
        return f"Saved to {path}."
    if len(encounters) > MOST_FILES:
        raise InputError(f"past the limit of {MOST_FILES:,} files; save fewer, or use --json")
    make_folder(path)
    digits = len(str(len(encounters)))
    files = {path / f"{at:0{digits}}-{each.file_name}.yaml": each for at, each in enumerate(encounters, 1)}
    check_writable(*files)
    for file, each in files.items():
        write_bytes(file, each.text().encode())
    return f"Saved in {path}."


def _print_encounters(rolled: "DungeonEncounters", saved: str) -> None:
    lines = [f"Dungeon level {rolled.level}, {rolled.matrix} matrix, {rolled.edition}, seed {rolled.seed}."]
    for each in rolled.encounters:
        lines += ["", f"{each.title} (monster level {each.monster_level}, {each.number_dice} appearing)"]
        lines.append(f"  AC {each.ac}, HD {each.hd}, hp {', '.join(map(str, each.hp))}")
        lines += [f"  with {it.number} x {it.name}: hp {', '.join(map(str, it.hp))}" for it in each.followers]
        lines.append(f"  {each.distance_ft} ft away; {each.surprise}; reaction: {each.reaction}")
        if len(rolled.encounters) <= MOST_WITH_DICE:
            lines.append(f"  dice: {', '.join(f'{name}={total}' for name, total in each.dice.items())}")
    if rolled.empty_rooms:
        lines += ["", f"Empty: {', '.join(rolled.empty_rooms)}"]
    notes = [*dict.fromkeys(note for each in rolled.encounters for note in each.notes), *rolled.notes]
    print("\n".join([*lines, ""] if notes or saved else lines))
    print_notes(notes)
    if saved:
        print(saved)


def _analyse(
    party: str | None,
    level: int | None,
    matrix: str | None,
    edition: str | None,
    tables: str | None,
    fights: int | None,
    seed: int | None,
    plot: str | None,
) -> "DungeonAnalysis":
    from firstblow.aids.dungeon.analysing import USUAL_FIGHTS
    from firstblow.cli.waiting import waiting

    if plot:
        from firstblow.analysis.simulation.charts import chart_format

        chart_format(plot)
        check_writable(plot)
    with waiting("encounters") as (progress, stop):
        return firstblow.analyse_dungeon(
            party,
            level=level,
            matrix=matrix,
            edition=edition,
            tables=tables,
            fights=USUAL_FIGHTS if fights is None else fights,
            seed=seed,
            progress=progress,
            stop=stop,
        )


def _spread_row(depth: "Depth", levels: list[int]) -> list[str]:
    shares = [
        f"{float(depth.monster_levels[it]):.0%}" if it in depth.monster_levels else "-" for it in levels
    ]
    numbers = f"{float(depth.mean_number):.1f} ({min(depth.numbers)}-{max(depth.numbers)})"
    return [depth.depths, *shares, f"{float(depth.mean_monster_level):.2f}", numbers]


def _print_analysis(found: "DungeonAnalysis") -> None:
    for matrix, depths in found.by_matrix().items():
        levels = sorted({level for each in depths for level in each.monster_levels})
        headings = ["Depth", *(f"L{level}" for level in levels), "Mean level", "Number met"]
        print_table(headings, (_spread_row(each, levels) for each in depths), f"The {matrix} matrix")
        print()
    if not found.fights:
        return print("Add --party to learn how often each depth kills.")
    from firstblow.plumbing.words import per_cent

    rows, margin = [], 0.0
    for each in sorted(found.depths, key=lambda it: it.least_depth):
        if each.death and each.total_loss:
            bars = [
                f"{per_cent(it.rate):>6} {'#' * round(BAR * it.rate)}" for it in (each.death, each.total_loss)
            ]
            rows.append([each.depths, each.matrix, *bars])
            margin = max(margin, each.death.margin, each.total_loss.margin)
    print_table(["Depth", "Matrix", "Someone dies", "All are lost"], rows, "Danger to the party")
    stopped = " Stopped early." if found.interrupted else ""
    print(f"\n{found.fights:,} fights, seed {found.seed}; good to {100 * margin:.1f} points.{stopped}")
    left_out = f"The fights leave out {len(found.unmodelled)} powers or parts of powers; --json lists them."
    return print_notes([*found.notes, left_out] if found.unmodelled else found.notes)
