"""What the books leave open between fights, and what the referee chooses for an expedition."""

from typing import Annotated, Literal

from pydantic import Field

from firstblow.rulebook.dungeons import MOST_DEPTH
from firstblow.rulebook.forms import Name, Written

Turns = Annotated[int, Field(ge=0, le=1000)]


class ExpeditionChoices(Written):
    """What is None is as the edition has it."""

    adventure: Name = ""
    depth: Annotated[int, Field(ge=1, le=MOST_DEPTH)] = 1
    wandering: Literal["adventure", "dmg", "original", "alternative", "own"] | None = None
    check_every: Turns | None = None  # 0 never checks.
    check_chance: Annotated[int, Field(ge=1, le=100)] | None = None
    check_die: Annotated[int, Field(ge=2, le=100)] | None = None
    camp_check_every: Turns | None = None
    unrested_penalty: Annotated[int, Field(ge=0, le=10)] = 0  # To hit.
    torch_turns: Turns | None = None
    lantern_turns: Turns | None = None
    spell_rest: Literal["by-level", "four-hours"] = "by-level"
    healing: Literal["dmg", "phb", "daily", "alternate-days"] | None = None
    coma: Literal["turns", "rounds", "none"] = "turns"
    raising_roll: Literal["rolled", "certain"] = "rolled"
    surplus: Literal["kept", "lost", "no-cap"] = "kept"
    training: Literal["dmg", "osric", "none"] = "dmg"
    high_levels: Literal["stepped", "printed"] = "stepped"
    level_limits: Literal["by-race", "none"] = "by-race"
    electrum: Literal["half", "double"] = "half"
