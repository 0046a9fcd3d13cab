"""A creature with all its statistics worked out. `resolve` makes one."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from firstblow.creatures.rules import Rules
from firstblow.creatures.spec import CreatureSpec
from firstblow.kernel.model.choices import RangerCasts
from firstblow.kernel.model.codes import HIT_DIE, Feature, Trait
from firstblow.kernel.model.definitions import MOST_LEVELS, Grade, Power
from firstblow.plumbing.errors import InputError
from firstblow.plumbing.notation import Dice
from firstblow.rulebook.editions import CharacterClass, TrainedBody
from firstblow.rulebook.gifts import Race
from firstblow.rulebook.hit_dice import HitDice
from firstblow.rulebook.item_forms import ItemForm
from firstblow.rulebook.monster_forms import WeaponForm
from firstblow.rulebook.power_forms import PowerForm

ONE_HIT_DIE = HitDice(HIT_DIE, 1, 0)


class Career(NamedTuple):
    character_class: CharacterClass
    level: int


class KnownPower(NamedTuple):
    """A spell, device or gift, at its user's level."""

    name: str
    power: Power
    uses: int
    unmodelled: str | None
    timed: bool  # False for a spell that has no fixed casting time, and was given none.
    spell_list: str | None
    attacks: tuple[str, ...] = ()  # Those that set it off, by name or number.
    creatures: tuple[CreatureSpec, ...] = ()  # Those that it summons, or gives the form of.
    item: str = ""  # The name that its item is listed by.
    daily: bool = False  # An item's, whose uses rest brings back.


class Possession(NamedTuple):
    """A magic item of the rulebook's."""

    written: PowerForm
    item: ItemForm
    works: bool = True


class Arm(NamedTuple):
    """A weapon or a natural attack, with the gifts that go with it."""

    weapon: WeaponForm
    gifts: tuple[KnownPower, ...] = ()
    outright: bool = False  # Its damage was written, so no item's Strength adds to it.


class Gift(NamedTuple):
    """What class, race or ability gives, that needs no count of its uses."""

    known: KnownPower
    weapons: tuple[str, ...] = ()  # Words in the names of those that it is for; none for all.
    not_weapons: tuple[str, ...] = ()


class Worn(NamedTuple):
    """Armour, shield and Dexterity, and what they come to."""

    armour_class: int = 10
    armour_type: int | None = None  # The class of the armour and shield alone; None without armour.
    shield: int = 0  # Steps of armour class, as is `nimbleness`.
    nimbleness: int = 0
    move: float = 0  # Inches.
    ring_armour: int = 0  # Steps that are owed to rings and the like.


@dataclass(frozen=True)
class Creature:
    """One combatant, or a group of like ones."""

    spec: CreatureSpec  # As written.
    stats: CreatureSpec  # The same, with its monster's figures filled in.
    rules: Rules = field(compare=False, repr=False)
    name: str
    monster: str = ""  # The book's name for its kind.
    player: bool = False
    careers: tuple[Career, ...] = ()
    hit_dice: HitDice = ONE_HIT_DIE
    grades: tuple[Grade, ...] = ()  # Fighting ability now, and after each level that may be drained.
    hit_points: Dice = field(default=Dice(0, 0))  # What is rolled, unless `totals` are given.
    totals: tuple[int, ...] = ()  # The hit points of each member.
    possessions: tuple[Possession, ...] = ()
    worn: Worn = field(default=Worn())
    carried: tuple[Arm, ...] = ()  # It fights with the first that will serve.
    natural: tuple[Arm, ...] = ()
    own_missile: Arm | None = None
    off_hand: Arm | None = None
    proficient: tuple[str, ...] | None = None  # Kinds of weapon; None for all.
    specialised: str | None = None
    race: Race | None = None
    gifts: tuple[Gift, ...] = ()
    powers: tuple[KnownPower, ...] = ()  # The strongest first, as tactics expect.
    turned_as: int | None = None  # A row of the turning table.
    initiative: int = 0
    behind: int = 0  # Feet.
    left_to_referee: tuple[str, ...] = ()  # Of its class and race.
    notes: tuple[str, ...] = ()  # What the referee should know, beside the doubts of its spec.

    @property
    def level(self) -> int:
        if self.careers:
            return max(career.level for career in self.careers)
        return min(self.stats.level[0] if self.stats.level else self.hit_dice.dice, MOST_LEVELS)

    @property
    def hd(self) -> str:
        """Its hit dice as a book would print them."""
        return str((not self.careers and self.stats.hd) or self.hit_dice.dice or "1/2")

    @property
    def written_ac(self) -> int | None:
        """It is final. A monster's own gives way to armour that it is put in."""
        return self.spec.ac if self.stats.armour else self.stats.ac

    @property
    def guard(self) -> Worn:
        """A shield is slung while both hands hold a weapon. A written `ac` stands."""
        worn = self.worn
        if not worn.shield or self.written_ac is not None:
            return worn
        if not any(Feature.TWO_HANDED in each.weapon.features for each in self.routine):
            return worn
        armour_type = worn.armour_type and worn.armour_type + 1
        return worn._replace(armour_class=worn.armour_class + worn.shield, armour_type=armour_type, shield=0)

    @property
    def armour_class(self) -> int:
        return self.guard.armour_class

    @property
    def intelligence(self) -> int | None:
        return self.stats.intelligence.value if self.stats.intelligence else None

    @property
    def spell_lists(self) -> dict[str, int]:
        """The caster's level on each of his lists."""
        halves = self.rules.house.ranger_casts == RangerCasts.BY_HALVES
        lists = (each.caster_levels(level, by_halves=halves) for each, level in self.careers)
        return {name: level for own in lists for name, level in own.items()}

    @property
    def spell_slots(self) -> dict[tuple[str, int], int]:
        """Spells a day, by list and level, with those for Wisdom."""
        tables, wisdom = self.rules.tables, self.stats.wisdom or 0
        doubled = {level for each in self.possessions if each.works for level in each.item.doubles_spells}
        return {
            (name, spell_level): count * (2 if name == "magic-user" and spell_level in doubled else 1)
            for each, level in self.careers
            for name in each.caster_levels(level)
            for spell_level, count in enumerate(tables.spell_slots(each, level, wisdom, name), 1)
            if count
        }

    def spell_failure(self, spell_list: str | None) -> int:
        """Per cent, for low Wisdom."""
        wise = any(each.wise and each.spell_list == spell_list for each, _ in self.careers)
        return self.rules.tables.spell_failure(self.stats.wisdom) if wise and self.stats.wisdom else 0

    @property
    def body(self) -> TrainedBody | None:
        return next(filter(None, (each.body(level) for each, level in self.careers)), None)

    @property
    def hangs_back(self) -> bool:
        return bool(self.careers) and all(each.character_class.hangs_back for each in self.careers)

    @property
    def wears_metal(self) -> bool:
        """A written armour class that is too good for leather is metal, but for a wizard's or a reptile's."""
        tables = self.rules.tables
        with suppress(InputError):
            if self.stats.armour:
                return tables.armour(self.stats.armour.value[0]).metal
        if self.hangs_back or Trait.REPTILE in self.stats.traits:
            return False
        bare = self.worn.armour_class + self.worn.nimbleness + self.worn.shield
        return self.stats.ac is not None and bare < tables.armour("leather").ac

    @property
    def routine(self) -> tuple[Arm, ...]:
        """What it strikes with. A weapon comes before its monster's attacks, but not those written out."""
        wielded = tuple(each for each in self.carried if each.weapon.strikes)[:1]
        if self.natural and (not wielded or self.spec.attacks):
            return self.natural
        one_handed = wielded and Feature.TWO_HANDED not in wielded[0].weapon.features
        return (*wielded, self.off_hand) if self.off_hand and one_handed else wielded

    @property
    def missile(self) -> Arm | None:
        """The weapon declared, or else a bow or the like before a weapon that must be thrown away."""
        missiles = [each for each in self.carried if each.weapon.ranges]
        if not self.spec.weapons_named:
            missiles.sort(key=lambda each: each.weapon.strikes)
        if self.own_missile and (not missiles or missiles[0].weapon.strikes):
            return self.own_missile
        return next(iter(missiles), None)
