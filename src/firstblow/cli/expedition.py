"""`firstblow expedition`."""

from typing import Annotated

from cyclopts import Parameter

from firstblow.analysis.simulation.charts import chart_format
from firstblow.campaign.forecast import simulating
from firstblow.campaign.forecast.answers import ExpeditionForecast
from firstblow.campaign.forecast.chart import plot_expedition, risky_rooms
from firstblow.cli.fight import print_fight
from firstblow.cli.options import Seed, Thousands
from firstblow.cli.output import Json, print_notes, print_table, print_unmodelled
from firstblow.cli.saving import Plot, check_writable, save_and_print
from firstblow.cli.waiting import Threads, waiting
from firstblow.plumbing.words import counted, per_cent


def _print(found: ExpeditionForecast) -> None:
    if found.title:
        print(found.title)
    stopped = "Stopped early, after " if found.interrupted else ""
    rooms = counted(len(found.rooms), "room")
    print(f"{stopped}{found.runs:,} expeditions through {rooms}, with seed {found.seed}.\n")
    chances = {
        "The route is finished": found.finished,
        "Someone dies": found.any_death,
        "All are lost": found.party_lost,
    }
    rows = (
        [name, per_cent(each.rate), f"{each.low:.1%} to {each.high:.1%}"] for name, each in chances.items()
    )
    print_table(["", "Chance", "95% interval"], rows)
    print(
        f"\nOn average it takes {found.mean_days:.1f} days, with {found.mean_trips_home:.1f} trips home and "
        f"{found.mean_wandering_fights:.1f} fights with wanderers.\n"
        f"It costs {found.mean_deaths:.1f} lives. A share of experience is {found.mean_experience:,.0f}.\n"
    )
    print_table(
        ["Room", "Reached", "Someone dies", "It ends", "Trips home"],
        (
            [
                f"{each.key} {each.title}".strip(),
                per_cent(each.reached.rate) if each.key else "",
                per_cent(each.any_death.rate),
                per_cent(each.stopped.rate),
                f"{each.mean_trips_home:.2f}",
            ]
            for each in risky_rooms(found)
        ),
    )
    for step in found.replay:
        print(f"\n{step.time}. {step.text}")
        if step.fight:
            print_fight(step.fight, why=False)
    if not found.replay:
        print(f"\nTo read one, add --seed {found.seed} --replay worst (or a run's number).")
    print_unmodelled(found.unmodelled)
    print_notes(found.notes)


def expedition(
    file: str,
    /,
    *more: str,
    party: str | None = None,
    route: str | None = None,
    rest: str = "spent",
    spent_below: int = simulating.USUAL_SPENT_BELOW,
    turns: int = simulating.USUAL_TURNS,
    check_every: int | None = None,
    wandering: str | None = None,
    level: int = 1,
    edition: str | None = None,
    runs: Annotated[int, Thousands, Parameter(name=["--runs", "--expeditions"])] = simulating.USUAL_RUNS,
    replay: str | None = None,
    plot: Plot = None,
    seed: Seed = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Take a party through an adventure many times, with cures, wanderers and trips home.

    Args:
        file: An adventure; or an encounter file, or a folder of them.
        more: More encounter files.
        party: A roster, an exported party or an encounter file. By default, the first encounter's party.
        route: The rooms in order, like 1,2,5 or 1-9. All of them, by default.
        rest: spent, to go home when the party is; or never.
        spent_below: It is spent when anyone is down, or it has under this per cent of its hit points.
        turns: How long it takes to reach and search each room.
        check_every: Turns between wandering checks; 0 for none. By default the adventure's or the edition's.
        wandering: dmg, original or alternative, in place of the adventure's table.
        level: The dungeon level, for those tables.
        edition: 1e or odnd. By default, the party's.
        runs: How many expeditions to play.
        replay: Tell one of them: worst, or a run's number.
    """
    check_writable(plot)
    if plot:
        chart_format(plot)
    with waiting("expeditions") as (progress, stop):
        found = simulating.expedition(
            file,
            *more,
            party=party,
            route=route,
            edition=edition,
            choices={"check_every": check_every, "wandering": wandering, "depth": level},
            rest=rest.lower(),
            spent_below=spent_below,
            turns=turns,
            runs=runs,
            replay=int(replay[:20]) if replay and replay.isdecimal() else replay and replay.lower(),
            seed=seed,
            threads=threads,
            progress=progress,
            stop=stop,
        )
    save_and_print(found, [(plot, plot_expedition)], lambda _: _print(found), json)
