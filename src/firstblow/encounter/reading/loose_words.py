"""Words that have no label of their own: "F5", "long sword", "1d6/1d6", "immune to cold"."""

import re

from firstblow.encounter.reading.attacks import read_attacks
from firstblow.encounter.reading.blows import ROLL, pattern
from firstblow.encounter.reading.characters import take_armour, take_class, take_race
from firstblow.encounter.reading.draft import BlockDraft
from firstblow.encounter.reading.gear import MAGIC, NOTHING, read_gear
from firstblow.encounter.reading.ledger import Printed, part_of, take
from firstblow.encounter.reading.lookup import take_weapon, weapon_within
from firstblow.encounter.reading.tidy import outside_brackets
from firstblow.encounter.reading.vocabulary import any_of, is_a
from firstblow.plumbing.patterns import lazy_regex

_SEMICOLON = lazy_regex(r"[;|•]")
_CLAUSE = lazy_regex(r"[;|•]|(?<!\bvs)(?<!\bft)\.(?= [A-Z])")
_PIECE = lazy_regex(r"(?<=,) |(?<=\.) (?=[A-Z])")
_COMMA = lazy_regex(r",|\band\b|&")
_IDLE = pattern(
    r"\b(?:(?-i:[LNC][GNE]?)|lawful|neutral|chaotic|good|evil|(?:fe)?male|with|and|an?|in|armed|wearing|wields?"
    r"|wielding|each|unarmou?red|no armou?r|natural|bonus|dex(?:terity)?)\b"
)
_UNLABELLED = pattern(
    rf"\[?(?:\+\d\d? (?=[a-z]+ \())?(?:\d ?x ?|\d )?(?:[a-z][a-z/ +\d]{{0,50}}?(?: \(?|\())?"
    rf"(?:{ROLL.pattern})(?! ?(?:hd|hp|hit))"
)
_ROUTINE = pattern(r"(?:^|, )((?:\d ?x ?)?\d?d\d+(?:\+\d)?(?:[/ ]\d?d\d+(?:\+\d)?)+)(?=,|$| [A-Z]+\d)")
_NAMED_ROUTINE = pattern(r"(\d?d\d+(?:\+\d)? [a-z]+(?:, \d?d\d+(?:\+\d)? [a-z]+)+)(?=[,.]|$)")
_BLOW = rf"(?:\d )?(?:{any_of('natural_weapons')})s? \d?d\d+(?:\+\d)?"
_BLOWS_LISTED = pattern(rf"\b({_BLOW}(?:, {_BLOW})+)(?=[,.]|$)")
_DOES_DAMAGE = pattern(
    rf"(?:(?:^|,? ?and |,? (?:each )?)(?:do|does|doing|deals?|dealing|inflicts?|inflicting) "
    r"|(?<=[a-z]), (?=\S+ damage(?:,|$)))"
    rf"((?:{ROLL.pattern})(?:/(?:{ROLL.pattern}))*)"
    r"(?: points of)? (?:damage|dmg)\b"
)
_CLASS_LAST = lazy_regex(r"\), [A-Z][A-Za-z]?\d\d?$")  # "(ring of protection +2), M6".
TELLS_OF_POWER = pattern(
    r"poison|paraly|petrif|drain|diseas|swallow|\bstun|\bcharm|\bsaves?\b|saving throw|\bhugs?\b"
    r"|constrict|breath"
    r"|\bgaze|venom|\bimm(?:un|\b)|regen|resist|surpris|\b(?:only|half|double)\b.*\b(?:harm|hit|hurt|damage|weapons?)"
    r"|\b(?:harm|hit|hurt|damage)\w* only\b|/day|per day|\bcauses? |\bcasts?\b|\brequires?\b|weapons? to hit"
    r"|\d damage|unaffected|invisib"
)


_NAMED_BLOW = pattern(
    r"((?:\d ?x? ?)?(?:[a-z]+ ){0,3}?[a-z]+)(?: attack)?(?:(?::| for)? \(?|\()(?:damage:? )?"
    rf"(?:{ROLL.pattern})(?: damage| dmg)?\)?(?! ?(?:/|and|&|or) ?[a-z\d])"
)
_ONLY_JOINS = pattern(r"^armed with |(?::| for) (?=d?\d)|(?<=\()damage:? ")


def _strikes(draft: BlockDraft, blow: re.Match[str]) -> bool:
    """Whether the words before some dice name a claw, a weapon or the like."""
    named = is_a(blow[1].split()[-1].lower(), "blows") or weapon_within(blow[1], draft.edition)
    return bool(named) and not TELLS_OF_POWER.search(blow[1])


def read_special(draft: BlockDraft, text: Printed, *, only_powers: bool = False) -> None:
    for piece in text.pieces(_CLAUSE):
        if NOTHING.fullmatch(piece.removeprefix("immune to ")):
            piece.take()
        elif only_powers and MAGIC.search(piece):
            read_gear(draft, piece)
        elif only_powers and not TELLS_OF_POWER.search(piece):
            draft.note("notes", piece.keep())
        else:
            draft.special(piece.keep())


def read_loose(draft: BlockDraft, part: str, field: Printed) -> None:
    """Reads what a field's own reader left. What is still left is unread."""
    ends = len(outside_brackets(field).partition(";")[0]) if part != "text" else 0
    within_blows = part == "attacks"
    for stretch in list(field.left()):
        for section in stretch.pieces(_SEMICOLON):
            apart = section.places[0] >= ends
            if apart or not within_blows:
                _read_section(draft, section, part, apart=apart, whole=section == field)
            else:
                take_armour(draft, take_class(draft, section))
    for stretch in field.left():
        for section in stretch.pieces(_SEMICOLON):
            words = re.sub(r"^[\s,.)\]]+|[\s,.(\[]+$", "", section)
            draft.leave(part if section.places[0] < ends else "text", words)


def _read_section(draft: BlockDraft, section: Printed, part: str, *, apart: bool, whole: bool) -> None:
    """`apart`: it stands after a semicolon. `whole`: its field's reader made nothing of it."""
    section = section.trimmed(" ,.")
    if draft.blows is None and (harmless := re.search(r"(?i)(?:^|, )no damage(?=,|$| [A-Z]+\d)", section)):
        draft.blows, section = [], take(harmless).trimmed(" ,.")
    leads_with_dice = draft.blows is None and ROLL.match(section)
    routine = _ROUTINE.search(section) or _NAMED_ROUTINE.match(section) or _BLOWS_LISTED.search(section)
    if draft.blows is None and routine:
        read_attacks(draft, None, part_of(routine, 1))
        draft.guess("attacks", f"taking '{routine[1]}', which has no label, for damage")
        section = take(routine, 1).trimmed(" ,.")
    if draft.blows is None and (said := _DOES_DAMAGE.search(section)):
        read_attacks(draft, None, part_of(said, 1))
        draft.guess("attacks", f"taking '{said[0]}' for damage")
        section = take(said).trimmed(" ,.")
    crowded = TELLS_OF_POWER.search(section) or ":" in section
    for piece in section.pieces(_PIECE) if crowded and draft.blows is None and not leads_with_dice else ():
        if (blow := _NAMED_BLOW.match(piece)) and _strikes(draft, blow):
            words = piece if piece[blow.end() :].startswith((" +", "+", " plus")) else part_of(blow)
            draft.guess("attacks", f"taking '{words}', which has no label, for damage")
            read_attacks(draft, None, words.respelled(_ONLY_JOINS, " ").trimmed())
            section, leads_with_dice = section.unread().trimmed(" ,."), None
            break
    if TELLS_OF_POWER.search(section) and not leads_with_dice and (apart or not whole):
        for power in section.trimmed("() <" if section.startswith("(") else " <").pieces(
            re.compile(r", (?=\w+ causes )")
        ):
            draft.special(power.keep())
        return
    if MAGIC.search(section):
        read_gear(draft, take_class(draft, section) if _CLASS_LAST.search(section) else section)
        return
    before = section.unread()
    section = take_class(draft, section).trimmed(" ,")
    for place, piece in enumerate(section.pieces(_COMMA)):
        own = piece != section or not re.match(r"[(\[/-]|\+(?!\d+ \w+ \()|or |to ", piece)
        if draft.blows is None and own and (apart or place or not whole) and _UNLABELLED.match(piece):
            if not (ROLL.match(piece) and "morale" in draft.other and part in ("ac", "hd", "hp")):
                draft.guess("attacks", f"taking '{piece}', which has no label, for damage")
            read_attacks(draft, None, piece)
            continue
        weapon, rest = take_weapon(piece, draft.edition) if len(piece.split()) < 7 else (None, piece)
        if weapon and not (
            piece.startswith("(")
            and draft.weapons + [each.weapon for each in draft.blows or ()]
            and not apart
        ):
            draft.weapons.append(weapon.name)
        elif weapon:
            draft.leave("text", piece.keep())  # "AB +4 (+6 with magic axe)" tells of no second axe.
            continue
        rest = take_armour(draft, take_race(draft, rest) if draft.levels else rest)
        if not re.search(r"\w", _IDLE.sub("", rest)):
            rest.take()
    if apart and section.unread() == before and re.match(r"[a-z]{3}", section):
        draft.special(section.keep())  # "...; climbs walls".
