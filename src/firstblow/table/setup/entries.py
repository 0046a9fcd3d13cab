"""One combatant's pairs: checked, and summed up in a line."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from pydantic import ValidationError

from firstblow.campaign.characters import with_uses
from firstblow.campaign.fights import comes_back
from firstblow.creatures.creature import Creature
from firstblow.creatures.resolve import resolve
from firstblow.creatures.rows import AttackRow, rows_of
from firstblow.creatures.rules import Rules
from firstblow.encounter.encounter_file import Encounter, load_encounter, read_members
from firstblow.encounter.forms import SideForm
from firstblow.encounter.muster import muster_encounter
from firstblow.kernel.model.definitions import ENDLESS
from firstblow.plumbing.document import Document, mistakes_in
from firstblow.plumbing.errors import InputError
from firstblow.plumbing.notation import Dice
from firstblow.table.live_fight import Pairs, plain_pairs
from firstblow.table.setup.sheet import with_labels
from firstblow.table.setup.typed_lists import counts_text


def creatures_from(encounter: Encounter, given: Pairs | str, side: int) -> list[Creature]:
    """From pairs, or from stat blocks."""
    scratch = replace(encounter, mistakes=[], notes=[])
    members = read_members(scratch, given, ())
    if scratch.mistakes:
        raise InputError("\n".join(with_labels(cause) for _, cause in scratch.mistakes))
    return [resolve(member.spec, encounter.rules, in_party=side == encounter.party) for member in members]


def side_from(options: Pairs) -> SideForm:
    """What is said of a side besides its members."""
    try:
        return SideForm.model_validate(plain_pairs(options) | {"members": []})
    except ValidationError as error:
        raise InputError("\n".join(with_labels(cause) for _, cause in mistakes_in(error))) from None


@dataclass(frozen=True)
class Summary:
    """A combatant as the fight would take it."""

    name: str
    count: int = 1
    hp: str = ""
    figures: str = ""
    spells: str = ""  # Those that are left.
    items: str = ""
    gear: str = ""
    level: int = 0
    problem: str = ""


def _arm_text(row: AttackRow) -> str:
    damage = row.attack.damage
    return " + ".join([f"{row.name} {Dice(damage.number, damage.sides, damage.bonus)}".strip(), *row.gifts])


def levels_text(creature: Creature) -> str:
    return "/".join(f"{each.name} {level}" for each, level in creature.careers) or f"HD {creature.hd}"


def figures_text(creature: Creature) -> str:
    """Its armour, level and weapons."""
    rows = rows_of(creature)
    blows, shot = [*map(_arm_text, rows.routine)], _arm_text(rows.missile) if rows.missile else ""
    arms = ", ".join(filter(None, [*blows, "or thrown" if shot in blows else shot]))
    return " · ".join(filter(None, [f"AC {creature.armour_class}", levels_text(creature), arms]))


def summary_of(creature: Creature, spent: Mapping[str, int]) -> Summary:
    totals = [max(each, 1) for each in creature.totals]
    points = ", ".join(map(str, totals[:12])) + ("…" if len(totals) > 12 else "")
    left = [
        (each, None if each.uses == ENDLESS else max(each.uses - spent.get(each.name, 0), 0))
        for each in creature.powers
    ]
    daily = {each.name: 1 if uses is None else uses for each, uses in left if comes_back(each)}
    counts = {
        each.name: uses for each, uses in left if each.name not in daily and each.item in ("", each.name)
    }
    items = [
        with_uses(*each)
        for each in ({own.written.name: None for own in creature.possessions} | counts).items()
    ]
    return Summary(
        creature.name,
        creature.spec.count,
        f"hp {points or creature.hit_points}",
        figures_text(creature),
        counts_text({name: count for name, count in daily.items() if count}),
        ", ".join(items),
        counts_text(creature.spec.gear),
        creature.level,
    )


class Checker:
    """Tries combatants one by one under an encounter's settings, before there is a whole fight."""

    def __init__(self, settings: Pairs) -> None:
        document = Document(
            settings | {"sides": {"one": [], "other": []}, "surprise": "none"}, "the settings"
        )
        self._encounter = muster_encounter(load_encounter(document, whole=False)).encounter
        self.edition, self.house = self._encounter.tables.name, self._encounter.house

    @property
    def rules(self) -> Rules:
        return self._encounter.rules

    def checked(self, entry: Pairs) -> Creature:
        return creatures_from(self._encounter, entry, 0)[0]

    def summary(self, entry: Pairs, spent: Mapping[str, int] | None = None) -> Summary:
        """Tells of a mistake, where `checked` refuses it."""
        try:
            return summary_of(self.checked(entry), spent or {})
        except InputError as error:
            return Summary(str(entry.get("name") or entry.get("monster") or "Unnamed"), problem=str(error))
