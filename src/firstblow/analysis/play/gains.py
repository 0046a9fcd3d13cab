"""What each change to a plan is thought to gain. Several are tried at once, and told apart by regression."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from firstblow.analysis.play.orders import Change

UNTRIED = 0.3  # The standard deviation of a change's gain, before anything is known of it.
UPSET = 0.015  # How far taking any change may alter the gain of another, besides half of its own gain.
CROSSING = 0.25  # The share of their gains by which changes made together may fail to add up.
# Of a showing's variance, the shares that plans on the same dice have in common, and each of its own. They
# differ from change to change, so both are put high.
COMMON_LUCK, OWN_LUCK = 0.6, 0.7
BELIED = 3.0  # Standard errors. A showing that misses by more means that the gain is no longer what it was.
LUCK = 1


class Gains:
    """A Kalman filter. Its terms are the plan's own score, the luck of the dice in use, and each gain."""

    def __init__(self, changes: Sequence[Change]) -> None:
        self._places = {change: place for place, change in enumerate(dict.fromkeys(changes), 2)}
        self._means = np.zeros(len(self._places) + 2)
        takes_back = [all(order is None for _, order in each) for each in self._places]
        self._spread = np.diag([1.0, 0.0, *(0.0 if each else UNTRIED**2 for each in takes_back)])

    def of(self, change: Change, errors: float = 0.0) -> float:
        """So many standard errors above the estimate."""
        place = self._places[change]
        return float(self._means[place]) + errors * sqrt(max(self._spread[place, place], 0.0))

    def _learn(self, places: list[int], total: float, variance: float) -> None:
        shared = self._spread[places].sum(axis=0)
        weights = shared / (shared[places].sum() + variance)
        self._means += weights * (total - self._means[places].sum())
        self._spread -= np.outer(weights, shared)

    def begin_dice(self, variance: float) -> None:
        self._means[LUCK] = self._spread[LUCK, :] = self._spread[:, LUCK] = 0.0
        self._spread[LUCK, LUCK] = COMMON_LUCK * variance

    def saw(self, changes: Sequence[Change], score: float, variance: float) -> None:
        crossing = CROSSING * sum(sorted(abs(self.of(each)) for each in changes)[:-1])
        places = [0, LUCK, *(self._places[each] for each in changes)]
        variance = OWN_LUCK * variance + crossing**2
        miss = (score - self._means[places].sum()) ** 2
        if miss > BELIED**2 * (self._spread[np.ix_(places, places)].sum() + variance):
            self._spread[places[2:], places[2:]] += miss
        self._learn(places, score, variance)

    def saw_no_effect(self, change: Change) -> None:
        self._learn([self._places[change]], 0.0, 1e-6)

    def take(self, change: Change) -> None:
        """From now on they are reckoned from the plan with that change, and are less sure."""
        place, gain, matters = self._places[change], self.of(change), dict(change).keys()
        undone = np.array(
            [-1.0, 0.0, *(len(matters & dict(each).keys()) / len(change) for each in self._places)]
        )
        self._means -= undone * gain
        self._spread -= np.outer(undone, self._spread[place])
        self._spread -= np.outer(self._spread[:, place], undone)
        upsets = np.full(len(undone), UPSET**2 + (gain / 2) ** 2)
        upsets[0] = gain**2  # It was chosen for having done well, which was partly luck.
        self._spread += np.diag(upsets)
