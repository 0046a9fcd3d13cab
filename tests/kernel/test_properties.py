"""What must hold in any fight, under any ruling."""

import ast
import random
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from random_fights import playable, random_encounter
from scripting import cleric, encounter, fighter, mage, monster, placed, relation

from firstblow import kernel
from firstblow.encounter.muster import afresh, muster
from firstblow.kernel.model.codes import SEGMENTS, Condition, Deed, Phase, Status
from firstblow.kernel.model.event_codes import Happening
from firstblow.kernel.model.generator import seed_generator
from firstblow.kernel.model.state import MOST_ROUNDS
from firstblow.kernel.round.plans import may_act
from firstblow.kernel.round.rounds import advance
from firstblow.kernel.timing.schedule import action_at
from firstblow.narration.story import tell
from firstblow.narration.timeline import timeline
from firstblow.rulebook.monsters import monster_names
from firstblow.rulebook.rulings import ruling_names

EXAMPLES = sorted(
    each for each in (Path(__file__).parents[2] / "examples").glob("*.yaml") if "\nsides:" in each.read_text()
)
DEEDS = {Happening.HIT, Happening.MISS, Happening.SPELL_CAST, Happening.POWER_USED, Happening.TURNING}
DEEDS |= {
    Happening.CLOSES,
    Happening.CHARGES,
    Happening.BREAKS_OFF,
    Happening.BEGINS_CASTING,
    Happening.BINDS,
}
SPELL_ENDS = {Happening.SPELL_CAST, Happening.SPELL_SPOILED, Happening.SPELL_NEGATED}
STOCK_PARTY = [
    fighter("Knight", level=9, hp=60, armour="plate", shield=True, weapon=["long sword +3", "long bow"]),
    cleric(
        "Priest",
        level=8,
        hp=40,
        armour="chain",
        weapon="mace +1",
        spells=["hold person", "cure light wounds"],
    ),
    mage("Wizard", level=9, hp=25, spells=["sleep", "fireball", "slow", "haste"], behind="10 ft"),
]


class Watch:
    """Plays a fight to its end, and fails on the first thing that should never happen."""

    def __init__(self, ready, seed):
        self.fight, self.roster = afresh(ready).fight, ready.roster
        fight = self.fight
        seed_generator(fight.generator, seed, 0)
        self.casting, self.ends = set(), {}
        held = [each.left for each in fight.stock]
        while fight.clock.phase != Phase.OVER:
            standing = [each.status == Status.STANDING for each in fight.figures]
            phase = fight.clock.phase
            advance(fight)
            for event in fight.events[: fight.event_count]:
                assert event.kind not in DEEDS or standing[event.actor], "the fallen do not act"
                self.follow_spell(event)
                self.follow_condition(event)
            assert all(line.text[0].isupper() and "  " not in line.text for line in tell(fight, self.roster))
            if phase == Phase.ROLLING and fight.clock.phase != Phase.ROLLING:
                self.check_order()
            if phase == Phase.ENDING and fight.clock.phase != Phase.OVER:
                self.check_durations()
        assert all(0 <= each.left <= before for each, before in zip(fight.stock, held, strict=False))

    def follow_spell(self, event):
        figure = self.fight.figures[event.actor] if event.actor >= 0 else None
        if event.kind == Happening.BEGINS_CASTING:
            assert event.actor not in self.casting, "one spell at a time"
            self.casting.add(event.actor)
        elif event.kind in SPELL_ENDS or (event.kind == Happening.SPELL_CHANGED and event.instead < 0):
            assert event.actor in self.casting, "a spell is spent once"
            self.casting.remove(event.actor)
            assert self.fight.stock[figure.stock].left >= 0

    def follow_condition(self, event):
        if event.kind == Happening.CONDITION:
            rounds = event.left - (-event.segments // SEGMENTS) if event.segments else MOST_ROUNDS
            key = event.target, event.condition, event.power
            self.ends[key] = max(self.ends.get(key, 0), self.fight.clock.round_number + rounds)

    def check_durations(self):
        for each in self.fight.lasting[: self.fight.clock.lasting_count]:
            end = self.ends.get((each.figure, each.kind, each.power), MOST_ROUNDS)
            gone = self.fight.figures[each.figure].status == Status.FLED  # A doom goes with one who runs.
            assert gone or self.fight.clock.round_number < end, "no effect outlasts its time"
            assert each.condition != Condition.WITHIN or each.zone >= 0, "a mark goes with its zone"

    def check_order(self):
        fight = self.fight
        actions = [action_at(fight, rank) for rank in range(fight.clock.action_count)]
        assert len({id(each) for each in actions}) == len(actions)
        assert [each.when for each in actions] == sorted(each.when for each in actions)
        able = {index for index in range(len(fight.figures)) if may_act(fight, index)}
        assert {each.actor for each in actions} == able, "everyone who can act has a place"
        spells = Counter(each.actor for each in actions if each.deed == Deed.CAST)
        assert all(count == 1 for count in spells.values())
        assert all(each.why for each in timeline(fight, self.roster))


@pytest.mark.parametrize("batch", range(10))
def test_random_fights_keep_the_invariants(batch):
    for seed in range(batch * 40, batch * 40 + 40):
        Watch(muster(random_encounter(random.Random(seed))), seed)


@pytest.mark.parametrize("edition", ["1e", "odnd"])
def test_every_monster_fights_a_stock_party_to_an_end(edition):
    for name in monster_names(edition):
        foes = [{"monster": name, "count": 3}]
        ready = muster(
            encounter(STOCK_PARTY, foes, house={"morale": True}, edition=edition, distance="40 ft")
        )
        for seed in range(2):
            assert Watch(ready, seed).fight.clock.round_number < MOST_ROUNDS, name


@pytest.mark.parametrize("ruling", ruling_names())
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_every_ruling_plays_every_example_to_an_end(example, ruling):
    ready = muster(example, playable(ruling))
    for seed in range(3):
        assert Watch(ready, seed).fight.clock.round_number < MOST_ROUNDS


def compared(attack, spell):
    return "before" if attack < spell else "after" if attack > spell else "simultaneous"


def pairwise(ruling, kind, value, own, casters, time):
    """How one attack stands to its target's spell, from the published rule alone."""
    if ruling == "osric2":
        return compared(casters + (value if kind == "spell" else 0), own + time)
    if ruling == "osric3":
        return compared(own + (value - 1 if kind == "spell" else 0), casters + time - 1)
    if ruling == "d10":
        return (
            "before" if kind == "missile" else compared(value + 1 if kind == "spell" else 11 - own, time + 1)
        )
    if ruling == "2e":
        return compared(own, casters)
    if ruling in ("2e-group", "2e-individual"):
        return compared(own + {"missile": 0, "claw": 3}.get(kind, value), casters + time)
    if ruling in ("bx", "fixed-sides"):
        return compared(casters, own)
    if ruling == "segment-one":
        return compared(value + 1 if kind == "spell" else max(own, casters), time + 1)
    if ruling == "winner-die" and kind != "weapon":
        top = max(own, casters)
        start, casters_start = (0 if own > casters else top), (0 if casters > own else top)
        return compared(start + (value if kind == "spell" else 0), casters_start + time)
    if kind == "spell":
        return compared((value, -own), (time, -casters))
    if own > casters:
        return "before"
    number = casters if kind != "weapon" else value if own == casters else abs(value - own)
    return (
        "after" if (ruling, number) == ("dmg-steps", time) and kind != "missile" else compared(number, time)
    )


def crowd_member(name, kind, value, target):
    if kind == "spell":
        return mage(name, {"cast": "magic missile", "at": target, "segments": value})
    if kind == "missile":
        return fighter(name, {"shoot": target}, weapon={"name": "dart", "speed": 0})
    if kind == "claw":
        return monster("lion", {"strike": target}, name=name, size="medium")
    return fighter(name, {"strike": target}, weapon={"name": "blade", "speed": value, "damage": "1d6"})


KINDS = some.sampled_from(["spell", "spell", "weapon", "weapon", "missile", "claw"])
SIDE = some.lists(some.tuples(KINDS, some.integers(1, 9), some.integers(0, 7)), min_size=3, max_size=8)
WITHOUT_PAIRWISE_DICE = ("holmes", "chainmail", "eldritch")


@pytest.mark.parametrize("ruling", ruling_names())
@settings(max_examples=30)
@given(sides=some.tuples(SIDE, SIDE), dice=some.tuples(some.integers(1, 6), some.integers(1, 6)))
def test_a_crowded_round_has_an_order_that_keeps_the_pairwise_rule(ruling, sides, dice):
    if ruling == "fixed-sides" and dice[0] == dice[1]:
        dice = dice[0], 7 - dice[0]
    crowd = {
        f"F{side}x{place}": (side, kind, value, f"F{1 - side}x{aim % len(sides[1 - side])}")
        for side in (0, 1)
        for place, (kind, value, aim) in enumerate(sides[side])
    }
    members = [
        [crowd_member(name, *rest) for name, (own, *rest) in crowd.items() if own == side] for side in (0, 1)
    ]
    order = placed(encounter(*members), {"party": dice[0], "foes": dice[1]}, playable(ruling))
    first = {each.actor: each for each in reversed(order)}
    assert set(first) == set(crowd)
    for name, (side, kind, value, target) in crowd.items():
        _, theirs, time, _ = crowd[target]
        if theirs != "spell" or ruling in WITHOUT_PAIRWISE_DICE:
            continue
        carried_over = ruling == "osric3" and max(dice[1 - side] + time, dice[side] + value) > SEGMENTS + 1
        if not carried_over:
            expected = pairwise(ruling, kind, value, dice[side], dice[1 - side], time)
            assert relation(first[name], first[target]) == expected, name


@pytest.mark.parametrize("ruling", ruling_names())
def test_a_charger_and_a_caster_always_get_an_order(ruling):
    for time in range(12):
        written = encounter(
            [mage("A", {"cast": "magic missile", "at": "B", "segments": time})],
            [fighter("B", {"charge": "A"})],
            distance="40 ft",
        )
        ready = muster(written, playable(ruling))
        for seed in range(2):
            Watch(ready, time * 2 + seed)


def test_the_kernel_holds_no_text_and_so_cannot_test_a_name():
    for path in Path(kernel.__file__).parent.rglob("*.py"):
        tree = ast.parse(path.read_text())
        docstrings = {id(each.value) for each in ast.walk(tree) if isinstance(each, ast.Expr)}
        texts = {
            each.value
            for each in ast.walk(tree)
            if isinstance(each, ast.Constant) and isinstance(each.value, str) and id(each) not in docstrings
        }
        assert not texts & {*ruling_names(), "1e", "odnd"}, path
        assert not texts or path.name in ("snapshot.py", "lists.py", "folding.py"), path
