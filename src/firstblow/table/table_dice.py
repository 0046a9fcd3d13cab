"""The dice of a fight at the table: those given, those kept from an earlier playing, and those rolled."""

from dataclasses import dataclass, field, replace

from firstblow.kernel.model.codes import Phase, Purpose, Status
from firstblow.kernel.model.dice import is_given
from firstblow.kernel.model.generator import next_below
from firstblow.kernel.model.state import Request
from firstblow.table.live_fight import INITIATIVE, Asking, Given, Question, Sitting
from firstblow.table.targets import not_falling

OF_SIDES = (Purpose.INITIATIVE, Purpose.SURPRISE, Purpose.DISTANCE, Purpose.MORALE)
_OF_A_BLOW = (Purpose.TO_HIT, Purpose.DAMAGE)


class Wanted(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


def question_for(request: Request) -> Question:
    return Question(
        request.purpose,
        request.owner,
        request.target,
        request.number,
        request.sides,
        request.needed,
        request.among,
        least_face=request.least_face,
    )


def ruled_total(question: Question, succeeds: bool) -> int:
    """To the kernel, a total of 0 means that none was given."""
    needed = question.needed or 0
    return max(needed, question.number) if succeeds else needed - 1 or -1


def _as_answer_to(question: Question, given: Given) -> Given | None:
    """A die on the table stands, though the number needed or the choice of targets has changed."""
    was, total = given.question, given.total
    if question.area is not None or total is None:
        return replace(given, question=question)
    if question.among or was.among:
        if not was.among or (chosen := was.among[total - 1]) not in question.among:
            return None
        total = total if was.among == question.among else question.among.index(chosen) + 1
    elif given.ruled:
        total = ruled_total(question, total >= (was.needed or 0))
    elif (was.number, was.sides) not in ((question.number, question.sides), (0, 0)) or not question.can_show(
        total
    ):
        return None
    return replace(given, question=question, total=total)


def _for_the_log(given: Given) -> Given:
    """Of a choice among many, only the one who was chosen need be kept."""
    question = given.question
    if not question.among or given.total is None:
        return given
    return replace(
        given, question=replace(question, sides=1, among=(question.among[given.total - 1],)), total=1
    )


@dataclass
class TableDice:
    """Hands out the dice that it has, and stops the kernel at the first that must be asked for."""

    sitting: Sitting
    pool: list[Given]
    taken: list[Given] = field(default_factory=list)  # From the pool, by the action that is being played.
    used: list[tuple[int, Given]] = field(default_factory=list)  # By the event that each die led to.

    def _places_for(self, question: Question) -> list[int]:
        """Where an answer may lie. A blow's dice go together and in order, whomever it falls on."""
        own = [
            (at, each.question) for at, each in enumerate(self.pool) if each.question.owner == question.owner
        ]
        if question.purpose in _OF_A_BLOW:
            blows = [(at, was) for at, was in own if was.purpose in _OF_A_BLOW]
            near = blows if question.purpose == Purpose.TO_HIT else blows[:1]
            return [at for at, was in near if was.purpose == question.purpose][:1]
        wanted = question.purpose, question.target, question.area
        return [at for at, was in own if (was.purpose, was.target, was.area) == wanted]

    def _drop_unused_damage(self, owner: int) -> None:
        """Damage that was given with a blow that missed does not go to the next."""
        while places := self._places_for(Question(Purpose.DAMAGE, owner)):
            del self.pool[places[0]]

    def _take(self, question: Question) -> Given | None:
        if question.purpose == Purpose.TO_HIT:
            self._drop_unused_damage(question.owner)
        for place in self._places_for(question):
            if given := _as_answer_to(question, self.pool[place]):
                self.taken.append(given)
                del self.pool[place]
                return given
        if question.purpose == Purpose.DAMAGE:
            self._drop_unused_damage(question.owner)
        return None

    def _is_asked(self, request: Request) -> bool:
        play, purpose = self.sitting.play, request.purpose
        cannot_happen = purpose == Purpose.CHANCE and request.needed == 1
        if play.asks == Asking.NONE or request.sides == 1 or cannot_happen:
            return False
        if purpose == Purpose.TARGET:  # A plain choice, as the blow falls; never a weighted draw.
            plain = len(set(request.among)) == request.sides
            if not plain or self.sitting.fight.clock.phase != Phase.ACTING:
                return False
        if play.asks == Asking.ALL:
            return True
        side = request.owner if purpose in OF_SIDES else self.sitting.side_of(request.owner)
        return side in play.typed_sides and purpose not in INITIATIVE  # Those come with the declarations.

    def _answer(self, question: Question, *, asked: bool) -> int:
        fight, given = self.sitting.fight, self._take(question) if self.pool else None
        if given is None and asked:
            raise Wanted(question)
        if given is None or given.total is None:
            if given and question.among:
                fair = not_falling(fight, question.among)
                total = question.among.index(fair[next_below(fight.generator, len(fair))]) + 1
            else:
                faces = [next_below(fight.generator, question.sides) + 1 for _ in range(question.number)]
                total = sum(max(face, question.least_face) for face in faces)
            given = Given(question, total, rolled=True)
        self.used.append((fight.event_count, _for_the_log(given)))
        return given.total or 0

    def total(self, request: Request) -> int | None:
        if self.sitting.play.rolls_out and not self.pool:
            return None
        return self._answer(question_for(request), asked=self._is_asked(request))

    def chosen(self, owner: int, among: list[int]) -> int:
        """A player's choice of target."""
        question = Question(Purpose.TARGET, owner, number=1, sides=len(among), among=tuple(among))
        return among[self._answer(question, asked=self.sitting.play.asks != Asking.NONE) - 1]

    def has_choice_of(self, owner: int) -> bool:
        questions = (each.question for each in self.pool)
        return any(each.owner == owner and each.among and each.area is None for each in questions)

    def _most(self, user: int, power: int) -> int | None:
        """How many it can take, if it has a limit. Any dice for that were the first to be rolled."""
        most = self.sitting.fight.powers[power].most
        counts = (
            each
            for _, each in self.used
            if (each.question.purpose, each.question.owner) == (Purpose.NUMBER_AFFECTED, user)
        )
        rolled = next((each.total or 0 for each in counts), 0) if most.number else 0
        return max(rolled + most.bonus, 1) if is_given(most) else None

    def caught(self, user: int, power: int, estimate: list[int]) -> list[int]:
        fight = self.sitting.fight
        name = self.sitting.roster.powers[power].name
        question = Question(owner=user, needed=self._most(user, power), among=tuple(estimate), area=name)
        given = self._take(question)
        if given is None and self.sitting.play.asks != Asking.NONE:
            raise Wanted(question)
        there = {at for at, each in enumerate(fight.figures) if each.status in (Status.STANDING, Status.DOWN)}
        caught = [at for at in given.caught if at in there] if given else estimate
        self.used.append((fight.event_count, Given(question, caught=tuple(caught))))
        return caught
