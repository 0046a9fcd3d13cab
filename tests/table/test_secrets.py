"""However a foe is added or edited, the players learn nothing of him that they could not see."""

import tempfile
from pathlib import Path

from at_table import FIGHTER, GNOLL, against, finish_round
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from firstblow import InputError
from firstblow.table import commands as do
from firstblow.table.table import Table
from firstblow.table.views.players import players_view

PRIEST = {
    "name": "Vicar",
    "class": "cleric",
    "level": 5,
    "hp": 7771,
    "spells": ["hold person"],
    "weapon": "mace +3",
}
PASTED = "Vicar: cleric 5; AC 2; hp 7771; Weapons: mace +3; Spells: hold person"
SECRETS = (
    "777",
    "776",
    "hold person",
    "mace +3",
    "wand of",
    "needed",
    "cursed",
    "the lever",
    "Lurker",
    "ambush",
)

ways_in = st.sampled_from(
    [
        {"members": PRIEST},
        {"members": PASTED},
        {"members": PRIEST | {"weapon": ["club", "mace +3"], "plan": ["cast hold person at Ann"]}},
        {"members": PRIEST | {"count": 2, "items": ["wand of fear"]}},
        {"members": {"block": PASTED}},
        {"members": "2 trolls", "changes": {"name": "Lurker", "hidden": True}},
        {"members": "Lurker: AC 5; HD 2; hp 7771", "changes": {"arrives": 9}},
        {"members": PRIEST | {"name": "Lurker", "hidden": True}},
    ]
)
foes = st.integers(1, 5)
edits = st.one_of(
    st.builds(lambda way: do.Add(side="gnolls", **way), ways_in),
    st.builds(
        do.Amend,
        who=foes,
        changes=st.sampled_from(
            [
                {"class": "cleric", "level": 5, "hd": None, "spells": ["hold person"]},
                {"class": "fighter", "level": 3},
                {"weapon": "mace +3", "attacks": None},
                {"items": ["wand of fear"]},
                {"ac": 0},
            ]
        ),
    ),
    st.builds(do.SetUses, who=foes, name=st.sampled_from(["hold person", "wand of fear"])),
    st.builds(do.SetHitPoints, who=foes, hp=st.just(7772)),
    st.builds(do.Declare, who=foes, deed=st.sampled_from(["cast hold person at Ann", "strike Ann"])),
    st.builds(do.Declare, who=foes, deed=st.just("something else"), words=st.just("pulls the lever")),
    st.builds(do.LayOwn, who=st.integers(0, 3), name=st.just("cursed"), rounds=st.just(1)),
    st.builds(do.Hurt, who=foes, amount=st.just(1)),
    st.builds(do.Heal, who=foes, amount=st.just(1)),
    st.builds(do.Wield, who=foes, weapon=st.just("mace +3")),
    st.builds(do.Hide, who=foes),
    st.builds(do.Place, who=foes, feet=st.just(7770)),
    st.builds(do.Advance, who=foes, feet=st.just(5)),
    st.builds(do.Lay, who=foes, condition=st.sampled_from(["cursed", "asleep", "invisible"])),
    st.builds(do.Lift, who=foes, condition=st.just("cursed")),
    st.builds(do.SetStatus, who=foes, status=st.sampled_from(["dead", "down", "fled", "removed"])),
    st.builds(do.BreakOff, who=foes, kept=st.booleans()),
    st.builds(do.ChangeSpell, who=foes, name=st.just("hold person")),
    st.just(do.AmendSide(side="gnolls", changes={"plan": ["cast hold person"]})),
    st.just(do.DeclareOnce(declarations=[do.Declare(who=1, deed="cast hold person")])),
    st.just(do.Note(text="the lever")),
    st.builds(
        do.Proceed, until=st.sampled_from(["moment", "round"]), asking=st.sampled_from(["none", "all"])
    ),
    st.just(do.Answer()),
)


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(st.sampled_from([GNOLL | {"hp": 7771}, PRIEST, PASTED]), st.lists(edits, min_size=6, max_size=14))
def test_nothing_secret_reaches_the_players(first, commands):
    encounter = against([FIGHTER | {"hp": 500}], [first])
    encounter["sides"]["ambush"] = [GNOLL | {"name": "Lurker", "hidden": True, "declare": "wait"}]
    with tempfile.TemporaryDirectory() as folder, Table(Path(folder, "store")) as table:
        fight = table.start(encounter, seed=1)
        for command in commands:
            try:
                table.do(fight, command)
            except InputError:
                continue
            view = table.players_view()
            assert [secret for secret in SECRETS if secret in repr(view)] == []
            assert [each.name for side in view.sides.values() for each in side if each.hp is not None] == [
                "Ann"
            ]


def test_an_invisible_foe_is_not_listed(table):
    sneak = {"name": "Sneak", "class": "thief", "hp": 9, "prepared": ["invisibility"]}
    fight = table.start(against([FIGHTER, sneak | {"name": "Friend"}], [GNOLL, sneak]))
    shown = str(players_view(table.scene(fight).sitting, table.log(fight)))
    assert ("Sneak" in shown, "Friend" in shown) == (False, True)


def test_a_player_is_told_of_a_hidden_foes_blow(table):
    lurker = GNOLL | {"name": "Lurker", "hidden": True, "to_hit": 30, "declare": "strike Ann"}
    fight = table.start(against([FIGHTER | {"declare": "wait"}], [lurker]), seed=1)
    finish_round(table, fight)
    public = " ".join(each.public for each in table.log(fight))
    assert ("Something unseen hits Ann." in public, "Lurker" in public) == (True, False)


def test_the_players_are_not_listed_afresh_for_each_invisible_foe(table, monkeypatch):
    sitting = table.scene(
        table.start(against([FIGHTER], [GNOLL | {"count": 50, "conditions": ["invisible"]}]))
    ).sitting
    asked, is_player = [], sitting.is_player
    monkeypatch.setattr(sitting, "is_player", lambda index: asked.append(index) or is_player(index))
    assert list(players_view(sitting, []).sides) == ["party"]
    assert len(asked) < 3 * len(sitting.fight.figures)
