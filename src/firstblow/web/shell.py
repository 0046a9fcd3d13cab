"""What every page uses: templates, the table, redirects, downloads and uploads."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.datastructures import FormData, ImmutableMultiDict

from firstblow.narration.words import sentence_case
from firstblow.plumbing.document import Document, parse_yaml
from firstblow.plumbing.errors import InputError
from firstblow.plumbing.files import MOST_BYTES
from firstblow.plumbing.words import counted
from firstblow.rulebook.choices import choices_of
from firstblow.rulebook.editions import find_edition
from firstblow.rulebook.exploration import exploration
from firstblow.rulebook.flasks import flask_names
from firstblow.rulebook.item_names import item_names, weapon_item_names
from firstblow.rulebook.monsters import monster_names
from firstblow.rulebook.rulings import ruling_title
from firstblow.rulebook.spells import spell_names
from firstblow.rulebook.weapons import weapon_names
from firstblow.table.setup.sheet import BOXES
from firstblow.table.table import Table
from firstblow.web.redrawing import each_drawn

# The address and the name of each entry in the bar at the top.
NAVIGATION: list[tuple[str, str]] = [
    ("/", "New fight"),
    ("/fights", "Fights"),
    ("/adventures", "Adventures"),
    ("/parties", "Parties"),
    ("/expedition", "Expedition"),
    ("/dungeon", "Dungeon"),
    ("/aids", "Aids"),
    ("/gamebooks", "Gamebooks"),
    ("/rules", "House rules"),
]

templates = Environment(
    loader=PackageLoader("firstblow.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals.update(
    navigation=NAVIGATION,
    counted=counted,
    BOXES=BOXES,
    choices_of=choices_of,
    ruling_title=ruling_title,
    find_edition=find_edition,
)
templates.filters["sentence"] = sentence_case
templates.filters["each_drawn"] = each_drawn


def page(request: Request, template: str, status: int = 200, /, **facts: object) -> HTMLResponse:
    """Never stored, so that Back shows the table as it stands."""
    text = templates.get_template(template).render(
        path=request.url.path, party_in=table_of(request).party_in, **facts
    )
    return HTMLResponse(text, status, {"cache-control": "no-store"})


def table_of(request: Request) -> Table:
    table: Table = request.app.state.table
    return table


async def _posted(request: Request) -> FormData:
    return await request.form(max_fields=10_000, max_part_size=MOST_BYTES)


Posted = Annotated[FormData, Depends(_posted)]  # A whole form, for a route that is not async.


def text_of(form: FormData, name: str) -> str:
    value = form.get(name, "")
    return value.strip() if isinstance(value, str) else ""


def texts_of(form: FormData) -> dict[str, str]:
    """Of several boxes with one name, the last counts."""
    return {name: text_of(form, name).replace("\r\n", "\n") for name in form}


def whole_numbers(form: ImmutableMultiDict[str, Any], name: str) -> list[int]:
    """From every box of that name, each of which may hold several, with commas between."""
    parts = [part.strip() for value in form.getlist(name) for part in str(value).split(",") if part.strip()]
    if bad := [part for part in parts if not part.isdecimal() or len(part) > 9]:
        raise InputError(f"{name.replace('_', ' ')} is a whole number, not '{bad[0][:40]}'")
    return [int(part) for part in parts]


def number_in(form: FormData, name: str, least: int = -99_999) -> int | None:
    """None for an empty box."""
    if not (text := text_of(form, name).replace(",", "").replace("−", "-")):
        return None
    if not re.fullmatch(r"[-+]?\d{1,9}", text, re.ASCII) or int(text) < least:
        from_least = f" from {least}" if least >= 0 else ""
        raise InputError(f"{name.replace('_', ' ')} is a whole number{from_least}, not '{text[:40]}'")
    return int(text)


@cache
def suggestions(edition: str) -> dict[str, list[str]]:
    """What the boxes of these names offer as one types."""
    return {
        "monster": sorted(monster_names(edition)),
        "power": sorted({*spell_names(edition), *item_names(edition)}),
        "weapon": sorted([*weapon_names(), *weapon_item_names(edition)]),
        "spell": spell_names(edition),
        "item": [*item_names(edition), *flask_names()],
        "armour": find_edition(edition).armour_names,
        "class": list(exploration(edition).classes),
        "race": ["dwarf", "elf", "gnome", "half-elf", "half-orc", "halfling", "human"],
    }


def upload_of(form: FormData, name: str = "file") -> tuple[str, bytes] | None:
    """The name and contents of a chosen file."""
    upload = form.get(name)
    if upload is None or isinstance(upload, str) or not upload.filename:
        return None
    return upload.filename, upload.file.read()


def is_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def go_to(request: Request, address: str) -> Response:
    if is_htmx(request):
        return Response(headers={"HX-Redirect": address})
    return RedirectResponse(address, 303)


def download(content: str | bytes, name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


def open_fight(request: Request, encounter: str | Mapping[str, Any]) -> Response:
    """Start a fight from an encounter's text or mapping, and go to it. It may name no files."""
    document = (
        parse_yaml(encounter, "encounter")
        if isinstance(encounter, str)
        else Document(dict(encounter), "encounter")
    )
    return go_to(request, f"/fights/{table_of(request).start(document)}")
