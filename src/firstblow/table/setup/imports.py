"""Characters that are pasted or uploaded: their sheets, their doubts, and what they would change."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from firstblow.campaign.characters import Character
from firstblow.campaign.occasion import PartyOccasion
from firstblow.campaign.party import Party
from firstblow.campaign.sheets import edit_of, editing, joining
from firstblow.creatures.rules import Rules
from firstblow.creatures.spec import CreatureSpec, Doubt
from firstblow.encounter.reading import StatBlock
from firstblow.plumbing.document import Document
from firstblow.plumbing.names import hint, squash
from firstblow.rulebook.forms import Pairs
from firstblow.rulebook.spells import spell_names
from firstblow.table.setup.sheet import BOXES, boxes_for, changes_from

_UNKNOWN_SPELL = "the spell "


def doubts_of(block: StatBlock, edition: str) -> list[Doubt]:
    spells = [
        each.removeprefix(_UNKNOWN_SPELL) for each in block.unmodelled if each.startswith(_UNKNOWN_SPELL)
    ]
    lost = [f"'{name}' is not known{hint(name, spell_names(edition))}" for name in spells]
    return [*block.spec.doubts, *(Doubt(kind="unread", part="spells", text=each) for each in lost)]


def as_character(block: StatBlock, rules: Rules) -> Pairs:
    """A figure for experience is then what he has earned, and his equipment is kept."""
    entry, boxes = block.combatant(), {}
    if block.count > 1 or "xp" in block.other:  # The reader took him for one of a module's people.
        entry.pop("player", None)
    if block.levels:
        entry.pop("xp", None)
        if earned := re.fullmatch(r"(\d[\d, ]{0,10})(?:xp)?", block.other.get("xp", "").strip().lower()):
            boxes["experience"] = earned[1]
    if gear := block.other.get("gear"):
        boxes["gear"] = gear
    return {
        key: value for key, value in (entry | changes_from(entry, boxes, rules)).items() if value is not None
    }


def sheet_of(character: Character) -> Pairs:
    return character.spec.as_written() | {"experience": character.carried.experience}


@dataclass(frozen=True)
class Arrival:
    """One who was read, beside his namesake in the party if he has one."""

    name: str
    entry: Pairs
    doubts: list[Doubt]
    namesake: Character | None
    differences: list[tuple[str, str, str]]  # A box's label, what it holds, and what it would.


def _texts(entry: Pairs, rules: Rules) -> dict[str, str]:
    sheet = boxes_for(entry, rules)
    spells = ", ".join(filter(None, (sheet.texts[key] for key in sheet.spell_boxes)))
    return {box.label: sheet.texts[key] for key, box in BOXES.items()} | {"Spells": spells}


def arrivals(blocks: Sequence[StatBlock], members: Sequence[Character], rules: Rules) -> list[Arrival]:
    """Of two of one name in a file, only the first is taken for the member of that name."""
    waiting, found = {squash(each.name) or each.name: each for each in members}, []
    for block in blocks:
        entry = as_character(block, rules)
        namesake = waiting.pop(squash(block.name) or block.name, None) if block.count == 1 else None
        differences = []
        if namesake:
            now = sheet_of(namesake) | {"wounds": namesake.carried.wounds}
            old, new = _texts(now, rules), _texts(now | entry, rules)
            differences = [(label, old[label], new[label]) for label in old if old[label] != new[label]]
        doubts = doubts_of(block, rules.tables.name)
        entry |= {"doubts": [each.as_written() for each in doubts]}
        found.append(Arrival(block.name, entry, doubts, namesake, differences))
    return found


class Chosen(NamedTuple):
    entry: Pairs
    updates: str | None = None  # A member's id. Otherwise he joins.


def with_arrivals(at: PartyOccasion, chosen: Sequence[Chosen]) -> Party:
    """What a file does not give stays as it is on a sheet."""
    newcomers, edits = [], []
    for entry, updates in chosen:
        member = at.party.member(updates) if updates else None
        spec = Document((sheet_of(member) if member else {}) | entry, "the sheet").check(CreatureSpec)
        if member is None:
            newcomers.append(spec)
        else:
            change = edit_of(at, member, spec)
            edits.append(
                replace(change, wounds=spec.wounds - member.carried.wounds) if "wounds" in entry else change
            )
    entries = editing(*edits), joining(at, newcomers) if newcomers else None
    return at.party.with_entries(*filter(None, entries))
