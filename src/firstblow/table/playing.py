"""Playing on, until a die is wanted from the table or the referee may step in."""

from dataclasses import dataclass, replace
from itertools import groupby

from firstblow.kernel.model.codes import Phase
from firstblow.kernel.model.event_codes import Happening
from firstblow.kernel.model.state import Event, Request
from firstblow.kernel.round.acting import is_between_moments
from firstblow.kernel.round.overruling import repeat_declaration
from firstblow.kernel.round.plans import may_act
from firstblow.kernel.round.rounds import advance
from firstblow.kernel.timing.schedule import action_at
from firstblow.narration.story import tell
from firstblow.plumbing.errors import InputError
from firstblow.plumbing.words import listed
from firstblow.rulebook.forms import word_for
from firstblow.table.live_fight import (
    INITIATIVE,
    Asking,
    Given,
    HandChange,
    LogEntry,
    Question,
    Sitting,
    Until,
)
from firstblow.table.players_choices import ask_for_targets, hold_back_tactics, targets_left_open
from firstblow.table.table_dice import TableDice, Wanted, question_for
from firstblow.table.views.disclosure import public_words


@dataclass
class _Rehearsal:
    """The answers given so far, then the dice as they fall."""

    dice: TableDice
    question: Question
    asked_at: int | None = None

    def total(self, request: Request) -> int | None:
        taken, before = len(self.dice.taken), self.dice.sitting.fight.event_count
        total = self.dice.total(request)
        if len(self.dice.taken) == taken and self.asked_at is None and question_for(request) == self.question:
            self.asked_at = before
        return total

    def caught(self, user: int, power: int, estimate: list[int]) -> list[int]:
        return self.dice.caught(user, power, estimate)


def rehearse(sitting: Sitting, question: Question) -> tuple[list[Event], list[Event]]:
    """The events of the waiting action, before and after its question. They tell what the die is for."""
    trial = sitting.copy()
    dice = TableDice(trial, trial.play.given)
    try:
        with targets_left_open(trial):
            ask_for_targets(trial, dice)
    except Wanted:
        return [], []
    trial.play.asking, trial.play.until, trial.play.replay = Asking.NONE, Until.MOMENT, None
    trial.fight.event_count = 0
    trial.fight.source = source = _Rehearsal(dice, question)
    with targets_left_open(trial):
        advance(trial.fight)
    events = trial.fight.events[: trial.fight.event_count]
    return (events, []) if source.asked_at is None else (events[: source.asked_at], events[source.asked_at :])


def _marks(dice: list[Given]) -> tuple[str, ...]:
    thrown = [each for each in dice if each.question.is_roll and not each.rolled]
    return tuple("ruled" if each.ruled else f"typed {each.total}" for each in thrown)


def gathered(sitting: Sitting, used: list[tuple[int, Given]]) -> list[LogEntry]:
    """The kernel's events since the last call, as entries of the log. Each takes its dice out of `used`."""
    entries = []
    lines = tell(sitting.fight, sitting.roster) if sitting.fight.event_count else []
    unseen = sitting.unseen({index for line in lines for index in line._figures})
    for line in lines:
        count = sum(event <= line._last_event for event, _ in used)
        dice = [given for _, given in used[:count]]
        del used[:count]
        told = line.round, line.kind, line.text, public_words(sitting, line, unseen), line.why or ""
        entries.append(LogEntry(*told, _marks(dice), line._figures, tuple(dice), line._plight))
    if entries:
        entries[-1] = replace(entries[-1], dice=(*entries[-1].dice, *(given for _, given in used)))
    used[:] = [] if entries else [(0, given) for _, given in used]
    return entries


def _with_idlers_joined(sitting: Sitting, log: list[LogEntry]) -> list[LogEntry]:
    """One line for all who lose their turns alike, so that they do not push the news out of sight."""
    names = sitting.roster.figures

    def plight(entry: LogEntry) -> object:
        is_plain = entry.plight and not (entry.public or entry.marks or entry.dice)
        return entry.plight if is_plain else id(entry)

    joined = []
    for _, run in groupby(log, plight):
        first, *others = run
        figures = tuple(dict.fromkeys(index for each in (first, *others) for index in each.figures))
        if others and len(figures) > 1:
            text = f"{listed([names[index] for index in figures])}: each {first.plight}."
            first = replace(first, text=text, why="", figures=figures)
        joined.append(first)
    return joined


def _own_entry(sitting: Sitting, kind: Happening, index: int, words: str, *, public: bool) -> LogEntry:
    text = f"{sitting.roster.figures[index]} {words}."
    told = text if public and not sitting.is_unseen(index) else ""
    return LogEntry(sitting.fight.clock.round_number, word_for(kind), text, told, figures=(index,))


def _something_else(sitting: Sitting) -> list[LogEntry]:
    """To the kernel, one who does something else only waits."""
    action = action_at(sitting.fight, sitting.fight.clock.taken)
    index, words = action.actor, sitting.other_deed(action)
    if not words or not may_act(sitting.fight, index):
        return []
    return [_own_entry(sitting, Happening.FOR_THE_REFEREE, index, words, public=sitting.is_player(index))]


def _begin_round(sitting: Sitting) -> list[LogEntry]:
    """Returns the referee's own conditions that ended with the last."""
    play, fight = sitting.play, sitting.fight
    ended = [each for each in play.own_conditions if each.through == fight.clock.round_number]
    play.own_conditions = [each for each in play.own_conditions if each not in ended]
    play.otherwise = {}
    for each in play.biddings:
        repeat_declaration(fight, each.figure, each.deed, each.target)
    return [
        _own_entry(
            sitting, Happening.CONDITION_ENDS, each.figure, f"is no longer {each.name}", public=each.shown
        )
        for each in ended
    ]


def _advance(sitting: Sitting, dice: TableDice) -> list[LogEntry]:
    """The kernel's smallest step. Returns the table's own entries, which come before the kernel's."""
    play, clock = sitting.play, sitting.fight.clock
    dice.taken, own = [], []
    with targets_left_open(sitting):
        ask_for_targets(sitting, dice)
        if clock.phase == Phase.DECLARING:
            own = _begin_round(sitting)
            dice.pool = dice.pool if play.replay else []
        elif sitting.is_declaring and not clock.free_segment:
            play.changes = []
        elif sitting.is_acting and play.otherwise:
            own = _something_else(sitting)
        advance(sitting.fight)
    source, sitting.fight.source = sitting.fight.source, None  # Nobody is asked for a newcomer's hit points.
    sitting.welcome(sitting.roster.name_newcomers(sitting.fight))
    sitting.fight.source = source
    for event in sitting.fight.events[: sitting.fight.event_count]:
        if event.kind in (Happening.HIT, Happening.MISS):
            play.last_attacked[event.actor] = event.target
    hold_back_tactics(sitting)
    return own


def _is_at_rest(sitting: Sitting) -> bool:
    play, replay = sitting.play, sitting.play.replay
    if sitting.is_over or (replay and replay.changes and replay.changes[0].at <= sitting.point):
        return True
    if replay and sitting.point < replay.to:
        return False
    if replay and replay.goes_on:
        return True
    until = Until.MOMENT if replay else play.until
    if sitting.is_acting:
        return until == Until.MOMENT and is_between_moments(sitting.fight)
    return sitting.is_declaring and until != Until.FIGHT


def _play_a_stretch(sitting: Sitting) -> list[LogEntry]:
    start = sitting.copy()
    sitting.fight.source = dice = TableDice(sitting, sitting.play.given + sitting.play.kept)
    log: list[LogEntry] = []
    done, at_rest = 0, sitting.is_over
    try:
        while not at_rest:
            was_rolling = sitting.fight.clock.phase == Phase.ROLLING
            log += _advance(sitting, dice) + gathered(sitting, dice.used)
            done += 1
            tied = was_rolling and sitting.fight.clock.phase == Phase.ROLLING and bool(dice.taken)
            if tied and not any(each.question.purpose in INITIATIVE for each in dice.pool):
                break  # The dice were given, so the next are too.
            at_rest = _is_at_rest(sitting)
        play = sitting.play
        play.question, play.given, play.so_far, play.kept = None, [], [], dice.pool
    except Wanted as wanted:
        # The attempt is thrown away. The same dice lead the same way, up to the action that asked.
        so_far = [replace(each, dice=()) for each in gathered(sitting, dice.used)]
        sitting.become(start)
        sitting.fight.source = again = TableDice(sitting, sitting.play.given + sitting.play.kept)
        for _ in range(done):
            _advance(sitting, again)
            sitting.fight.event_count = 0
        play = sitting.play
        play.question, play.given, play.so_far, play.kept = wanted.question, dice.taken, so_far, dice.pool
    sitting.fight.source = None
    return log


def referees_entry(sitting: Sitting, text: str) -> LogEntry:
    return LogEntry(sitting.fight.clock.round_number, "referee", text, marks=("referee",))


def _made_again(sitting: Sitting, change: HandChange) -> list[LogEntry]:
    trial = sitting.copy()
    dice, trial.fight.generator = trial.fight.generator, replace(change.dice)
    try:
        log = change.command.apply(trial)[1]
    except InputError as error:
        return [referees_entry(sitting, f"A change of yours could not be made again: {error}.")]
    trial.fight.generator = dice
    sitting.become(trial)
    return log


def _replay_on(sitting: Sitting) -> list[LogEntry]:
    """The referee's own changes are made again, each at the point where he made it."""
    log: list[LogEntry] = []
    sitting.play.question = None
    while replay := sitting.play.replay:
        if not _is_at_rest(sitting):
            log += _play_a_stretch(sitting)
            if sitting.play.question or not _is_at_rest(sitting):
                break
        elif replay.changes:
            sitting.play.replay = replace(replay, changes=replay.changes[1:])
            log += _made_again(sitting, replay.changes[0])
        else:
            play = sitting.play
            play.replay, play.so_far = None, []
            if sitting.is_declaring and not replay.goes_on:
                play.kept = []
            log += _play_a_stretch(sitting) if replay.goes_on else []
    return log


def play_on(sitting: Sitting) -> list[LogEntry]:
    """Play as far as `play.until`, or leave the question that stopped it in `play.question`."""
    return _with_idlers_joined(
        sitting, _replay_on(sitting) if sitting.play.replay else _play_a_stretch(sitting)
    )
