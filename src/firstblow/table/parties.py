"""The parties in a table's store, and how each follows its fights."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from firstblow.campaign.characters import BLEEDING, Affliction, Character
from firstblow.campaign.fights import (
    CONDITIONS,
    bring,
    entrant,
    fresh_entrant,
    namesakes,
    players_in,
    side_of,
)
from firstblow.campaign.journal import FightLink, JournalEntry
from firstblow.campaign.outcomes import Spoils, fight_entry, spoils_of
from firstblow.campaign.party import MOST_ENTRIES, MOST_MEMBERS, Party
from firstblow.campaign.sheets import free_name, joining_change, joining_entry, with_home_made
from firstblow.creatures.spec import CreatureSpec
from firstblow.kernel.model.codes import Phase
from firstblow.plumbing.document import Document
from firstblow.plumbing.errors import InputError
from firstblow.plumbing.names import hint
from firstblow.table.live_fight import OwnCondition, Pairs, Sitting
from firstblow.table.store.database import Store, StoreError
from firstblow.table.store.saved_parties import (
    SavedJournalEntry,
    SavedParty,
    journal_kind,
    read_party,
    row_name,
    saved_entry,
    saved_party,
)

MOST_PARTY_NAME = 100


def spoils(sitting: Sitting) -> Spoils | None:
    return spoils_of(sitting.muster)


def with_library(encounter: Pairs, party: Party) -> Pairs:
    """What the encounter defines comes before the party's own."""
    own = {key: entries for key, entries in party.library.as_written().items() if entries}
    given = {key: encounter.get(key, {}) for key in own}
    return encounter | {key: own[key] | given[key] for key in own if isinstance(given[key], dict)}


def unkeyed_room(party: Party) -> str:
    """With no adventure to say who lives there, any fight belongs to the room that the party is in."""
    return "" if party.state.choices.adventure else party.state.room


def _followed(party: Party, place: int, link: FightLink, sitting: Sitting) -> Party:
    now = sitting.fight.clock.round_number
    own = [
        (each.figure, Affliction(each.name, each.through - now, is_secret=not each.shown))
        for each in sitting.play.own_conditions
        if each.through and each.through > now
    ]
    entry = fight_entry(sitting.muster, link, party.states[place], sitting.title, own)
    if place == len(party.entries):
        return party.with_entries(entry)
    entry = replace(entry, undone=party.entries[place].undone)
    return party if entry == party.entries[place] else party.with_entry_at(place, entry)


def bring_party(sitting: Sitting, name: str, characters: dict[int, Character]) -> None:
    """What a fight has no rule for is shown in it as a condition of the referee's own."""
    sitting.play.party = name
    bring(sitting.muster, characters)
    sitting.play.own_conditions += [
        OwnCondition(index, each.condition, each.rounds, not each.is_secret)
        for index, character in characters.items()
        for each in character.carried.conditions
        if each.condition not in CONDITIONS and each.condition != BLEEDING
    ]


def with_fight(party: Party, sitting: Sitting, characters: dict[int, Character], room: str = "") -> Party:
    """A fight that is just beginning, with these characters as its figures."""
    entrants = tuple(entrant(sitting.muster, index, each) for index, each in characters.items())
    link = FightLink(sitting.id, entrants=entrants, room=room)
    return _followed(party, len(party.entries), link, sitting) if entrants else party


def with_fight_adopted(party: Party, sitting: Sitting, opening: Sitting) -> Party:
    """A fight that began without the party. New players join, and a new party's followers too."""
    known, names = namesakes(opening.muster, party.members), [each.name for each in party.members]
    ready, joins = sitting.muster, {}
    players = players_in(ready)
    unseen = opening.unseen()
    followers = [
        index
        for index in range(len(opening.fight.figures) if players and not party.entries else 0)
        if side_of(ready, index) == side_of(ready, players[0]) and index not in unseen
    ]
    for index in sorted({*players, *followers}):
        if index not in known:
            figure = ready.fight.figures[index]
            creature = ready.roster.profiles[figure.profile]
            names.append(free_name(ready.roster.figures[index], names))
            joins[index] = joining_change(creature, names[-1], figure.full_hit_points)
    if not (known or joins):
        raise InputError("No player's character is in that fight.")
    if len(names) > MOST_MEMBERS:
        raise InputError(f"past the limit of {MOST_MEMBERS} in one party")
    if joins:
        party = with_home_made(party.with_entries(joining_entry([*joins.values()])), ready.encounter.form)
    entrants = [entrant(opening.muster, index, each) for index, each in known.items()]
    entrants += [fresh_entrant(ready, index, party.member(each.who)) for index, each in joins.items()]
    return _followed(party, len(party.entries), FightLink(sitting.id, entrants=tuple(entrants)), sitting)


def _check_sheets(party: Party, before: Mapping[str, Character]) -> None:
    """Sound changes may add up to a sheet that is past a limit, and that could not be read back."""
    for each in party.members:
        if each.id not in before or before[each.id].spec != each.spec:
            Document(each.spec.as_written(), f"{each.name}'s sheet").check(CreatureSpec)


class PartyBook:
    """Its caller holds the table's lock, and calls `go_back` when a transaction fails."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._parties: dict[str, Party] | None = None

    def remembered(self) -> dict[str, Party] | None:
        return self._parties

    def go_back(self, remembered: dict[str, Party] | None) -> None:
        self._parties = remembered

    def _all(self) -> dict[str, Party]:
        if self._parties is None:
            with self._store.transaction():
                self._parties = {
                    name: read_party(saved, self._store.kept(journal_kind(saved.id), SavedJournalEntry))
                    for name, saved in self._store.kept("party", SavedParty).items()
                }
        return self._parties

    def parties(self) -> list[Party]:
        return [party for _, party in sorted(self._all().items())]

    def named(self, name: str, *, or_new: bool = False) -> Party:
        if name in self._all():
            return self._all()[name]
        if not or_new:
            raise InputError(f"no party '{name[:40]}'{hint(name, self._all())}")
        if not 0 < len(name) <= MOST_PARTY_NAME:
            raise InputError(f"a party needs a name, of at most {MOST_PARTY_NAME} letters")
        return Party(name)

    def keep(self, party: Party) -> Party:
        """Only the entries that are new or changed are written."""
        if len(party.entries) > MOST_ENTRIES:
            raise InputError(
                f"past the limit of {MOST_ENTRIES:,} entries in one journal; start another party"
            )
        old = self._all().get(party.name)
        before: Sequence[JournalEntry] = old.entries if old else ()
        _check_sheets(party, old.state.characters if old else {})
        with self._store.transaction():
            if old is None or (old.library, old.edition) != (party.library, party.edition):
                self._store.keep("party", party.name, saved_party(party))
            for place, entry in enumerate(party.entries):
                if place >= len(before) or entry is not before[place]:
                    self._store.keep(journal_kind(party.id), row_name(place), saved_entry(entry))
        self._parties = self._all() | {party.name: party}
        return party

    def forget(self, name: str) -> None:
        party = self.named(name)
        with self._store.transaction():
            self._store.forget("party", name)
            for place in range(len(party.entries)):
                self._store.forget(journal_kind(party.id), row_name(place))
        self._parties = {each: other for each, other in self._all().items() if each != name}

    def find_fight(self, fight_id: str) -> tuple[Party, int, FightLink] | None:
        """The party that counts it, and its place in the journal."""
        for party in self._all().values():
            if (place := party.place_of_fight(fight_id)) is not None and (link := party.entries[place].fight):
                return party, place, link
        return None

    def secrets_in(self, sitting: Sitting) -> set[tuple[int, str]]:
        """The conditions that its party brought in unknown to the players, each with its figure."""
        found = self.find_fight(sitting.id) if sitting.play.party else None
        entrants = found[2].entrants if found else ()
        return {(each.figure, it.condition) for each in entrants for it in each.conditions if it.is_secret}

    def follow(self, sitting: Sitting, opening: Callable[[], Sitting], *, imported: bool = False) -> None:
        """Bring the fight's entry into line with the fight. An export from before its end is left be."""
        try:
            found = self.find_fight(sitting.id)
        except StoreError:
            if sitting.play.party:
                raise
            return  # A damaged party does not hold up a fight that has none.
        if found is None:
            return
        party, place, link = found
        if imported and link.stage == "over" and sitting.fight.clock.phase != Phase.OVER:
            return
        if not link.entrants and link.stage != "over":  # It began under format 1.
            first = opening().muster
            known = namesakes(first, list(party.states[place].characters.values()))
            link = replace(link, entrants=tuple(entrant(first, *each) for each in known.items()))
        if link.entrants and max(each.figure for each in link.entrants) < len(sitting.fight.figures):
            self.keep(_followed(party, place, link, sitting))

    def drop_fight(self, fight_id: str) -> None:
        """A fight that is deleted before its end never happened. One that was over still counts."""
        if (found := self.find_fight(fight_id)) and found[2].stage == "going":
            party, place, link = found
            entry = replace(party.entries[place], fight=replace(link, stage="deleted"))
            self.keep(party.with_entry_at(place, entry))
