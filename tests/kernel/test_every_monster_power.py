"""Each power of each monster is seen to work in a seeded fight that gives it its occasion."""

import pytest
from scripting import encounter, post

from firstblow.creatures.spec import Declaration
from firstblow.encounter.declarations import declare
from firstblow.encounter.muster import afresh, muster
from firstblow.kernel.model.codes import Harm, Outcome, Phase, Purpose, Status
from firstblow.kernel.model.generator import seed_generator
from firstblow.kernel.model.power_codes import Occasion, Staying, Trigger
from firstblow.kernel.powers import effects
from firstblow.kernel.round.rounds import advance
from firstblow.rulebook.editions import EDITIONS
from firstblow.rulebook.forms import word_for
from firstblow.rulebook.monsters import find_monster, kinds_of, monster_names
from firstblow.rulebook.power_figures import build_power

SEEDS, ROUNDS = 25, 3
ANSWERS = (Trigger.STRUCK, Trigger.WOUNDED, Trigger.FALLEN, Trigger.MAIMED, Trigger.SHAKEN)


class Loaded:
    """Every blow hits and every save fails. The rest is left to the seed."""

    def total(self, request):
        return {Purpose.TO_HIT: 20, Purpose.SAVE: 1, Purpose.MAGIC_RESISTANCE: 100}.get(request.purpose)

    def caught(self, user, power, estimate):
        return estimate


def own_powers(edition):
    """Each that differs, with the first monster to have it. Spells are tried with the other spells."""
    seen = {}
    for usual in monster_names(edition):
        for name in [usual, *(f"{kind} {usual}" for kind in kinds_of(usual, edition))]:
            monster = find_monster(name, edition)
            weapons = [*monster.attacks, *monster.other_attacks, *filter(None, [monster.missile])]
            for form in [*monster.powers, *(each.on_hit for each in weapons if each.on_hit)]:
                built = build_power(form, 1)
                constant = built.trigger == Trigger.ALWAYS and built.staying == Staying.NO
                if not constant and not form.level:
                    seen.setdefault(form.model_dump_json(), (name, form, built.trigger))
    return seen.values()


def foe_for(form, trigger):
    first = form.effects[0]
    foe = {"name": "Foe", "hd": first.least_hd or 2, "hp": 75, "ac": 10, "intelligence": 10}
    foe |= {"traits": ["person", *map(word_for, first.only)], "attacks": [], "move": 0, "strength": "12"}
    foe["conditions"] = list(filter(None, [form.facing, first.under]))
    foe["immune"] = [
        word_for(each) for each in (Harm.FEAR, Harm.GAZE) if not build_power(form, 1).harm & each
    ]
    if first.most_hd == "1-1":
        foe["hd"] = "1-1"
    if form.once_dealt:
        foe["hp"] = 20
    if trigger == Trigger.SPELLED:
        spell = {"name": form.struck_by_spell, "segments": 1}
        return foe | {"spells": [spell], "declare": {"cast": form.struck_by_spell, "at": "It"}}
    if trigger == Trigger.FREED:
        return foe | {"size": "small"}
    if trigger in ANSWERS:
        harm = [word_for(each) for each in form.struck_by[:1]]
        blow = {"damage": "12", "harm": harm, "plus": 3, "speed": None if harm == ["bodily"] else 5}
        if Harm.MELEE not in form.not_struck_by:
            return foe | {"attacks": [blow], "to_hit": 9}
        jet = {"name": "jet", "harm": harm, "effects": {"amount": 1}}
        return foe | {"powers": [jet], "declare": {"use": "jet", "at": "It"}}
    return foe


def fight_for(name, form, trigger, edition):
    it = {"name": "It", "monster": name, "tactics": {"cast": "never", "approach": "charge"}}
    hurt = Occasion.HURT in form.occasion or form.effects[0].most_hp
    it |= (
        {"hp": 19, "wounds": 0}
        if trigger == Trigger.WOUNDED and hurt
        else {"hp": 80, "wounds": 50}
        if hurt
        else {}
    )
    if trigger == Trigger.FALLEN:
        it |= {"hp": 1}
    elif trigger == Trigger.SHAKEN:
        it |= {"hp": 40, "wounds": 10}
    elif trigger in ANSWERS and not hurt:
        it |= {"hp": 50}
    settings = {
        "edition": edition,
        "house": {"morale": trigger == Trigger.SHAKEN or form.effects[0].does == Outcome.DAUNT},
    }
    settings |= {
        "daylight": Occasion.DAYLIGHT in form.occasion,
        "outdoors": Occasion.OUTDOORS in form.occasion,
    }
    if Occasion.SURPRISE in form.occasion:
        settings["surprise"] = {"party": 1}
    missile = find_monster(name, edition).missile
    if trigger == Trigger.CHARGE or (missile and missile.on_hit == form):
        settings["distance"] = "40 ft"
    friends = (
        [{"name": "Friend", "monster": name, "traits": ["spellcaster"]}] if form.aim.name == "FRIENDS" else []
    )
    bystanders = [post()] if form.effects[0].under else []
    return muster(encounter([foe_for(form, trigger), *bystanders], [it, *friends], **settings))


def plays(ready, form, trigger, seed):
    ready = afresh(ready)
    fight, it = ready.fight, ready.roster.figures.index("It")
    fight.source = Loaded()
    seed_generator(fight.generator, seed, 0)
    order = {
        Trigger.USED: {"use": form.name} | ({"at": "Foe"} if form.effects[0].under else {}),
        Trigger.FLEES: {"flee": True},
    }.get(trigger)
    if Harm.BEHIND in form.struck_by:
        order = {"flee": True}
    while fight.clock.phase != Phase.OVER and fight.clock.round_number <= ROUNDS + (form.segments or 0) // 10:
        if order and fight.clock.phase == Phase.DECLARING and fight.figures[it].status == Status.STANDING:
            declare(ready, [it], Declaration.model_validate(order))
            order = None
        advance(fight)


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_power_is_seen_to_work(edition, monkeypatch):
    worked, work_effect, idle = set(), effects.work_effect, []

    def watched(fight, index, spark, *rest):
        worked.add(spark.power)
        return work_effect(fight, index, spark, *rest)

    monkeypatch.setattr(effects, "work_effect", watched)
    for name, form, trigger in own_powers(edition):
        ready = fight_for(name, form, trigger, edition)
        places = {at for at, label in enumerate(ready.roster.powers) if label.name == form.name}
        worked.clear()
        if not any(plays(ready, form, trigger, seed) or worked & places for seed in range(SEEDS)):
            idle.append(f"{name}: {form.name}")
    assert not idle, "; ".join(idle)
