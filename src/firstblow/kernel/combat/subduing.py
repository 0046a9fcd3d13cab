"""Blows struck to subdue (DMG p. 67). Most of their damage is temporary, and a foe beaten by it yields."""

from firstblow.kernel.combat.wounds import disturb, doom
from firstblow.kernel.model.codes import NO_NUMBER, NOBODY, Condition, Purpose, Status, Trait
from firstblow.kernel.model.dice import check
from firstblow.kernel.model.event_codes import Happening
from firstblow.kernel.model.figures import full_hit_points, profile_of
from firstblow.kernel.model.log import note_check
from firstblow.kernel.model.state import Fight, Figure, Lasting
from firstblow.kernel.powers.lasting import add_to_tally, find_lasting

BIG_HUMANOIDS = Trait.GNOLL | Trait.BUGBEAR | Trait.OGRE | Trait.GIANT | Trait.GIANT_KIN


def can_be_subdued(fight: Fight, index: int) -> bool:
    """Humanoids and dragons; but not the players' characters, nor others who never lose heart."""
    profile = profile_of(fight, index)
    if profile.traits & Trait.UNYIELDING:
        return False
    return profile.morale > 0 and profile.traits & (Trait.PERSON | Trait.DRAGON | BIG_HUMANOIDS) != 0


def bruise(fight: Fight, index: int, target: int, damage: int) -> None:
    if can_be_subdued(fight, target):
        add_to_tally(fight, target, Condition.BRUISED, damage)
        disturb(fight, target, index)


def is_subdued(fight: Fight, index: int, figure: Figure) -> bool:
    """For one at 0 hit points. If he is, his temporary wounds are taken off."""
    place = find_lasting(fight, index, Condition.BRUISED)
    temporary = 0 if place == NOBODY else fight.lasting[place].strength * fight.edition.subdual_share // 100
    if temporary == 0 or figure.wounds - temporary >= figure.full_hit_points:
        return False
    figure.wounds -= temporary
    return True


def may_yield(fight: Fight, lasting: Lasting) -> None:
    """Each round, a dragon's chance is the share of its hit points that has been so struck (MM p. 30)."""
    index = lasting.figure
    if fight.figures[index].traits & Trait.DRAGON and fight.figures[index].status == Status.STANDING:
        chance = 100 * lasting.strength // int(full_hit_points(fight, index))
        die = check(fight, 1, 100, chance + 1, Purpose.CHANCE, index, NOBODY)
        note_check(fight, Happening.YIELDS, index, NOBODY, 0, die, chance, NO_NUMBER)
        if die <= chance:
            doom(fight, index, Status.SURRENDERED, index)
