"""`firstblow serve`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from firstblow.cli.output import Json, print_json


def serve(
    *,
    port: int = 8020,
    lan: bool = False,
    no_browser: bool = False,
    store: Annotated[Path | None, Parameter(env_var="FIRSTBLOW_STORE")] = None,
    new_links: bool = False,
    json: Json = False,
) -> None:
    """Run tonight's fight in a browser.

    Parameters
    ----------
    port
        The port to listen on; 0 takes any that is free.
    lan
        Let phones on this network in, by secret links.
    no_browser
        Do not open a browser.
    store
        The file that keeps fights and parties. By default it is in your own data folder.
    new_links
        With --lan, make new secret links, so that the old ones stop working.
    """
    import gc
    import sys
    import threading
    import webbrowser

    import segno

    from firstblow.table.table import Table
    from firstblow.web.guards import LOOPBACK, Access
    from firstblow.web.pages import forecasts
    from firstblow.web.serving import lan_access, listen, server_for, warm_up

    with closing(Table(store)) as table, listen(port, lan=lan) as listener:
        access = lan_access(table, new_links=new_links) if lan else Access()
        port = listener.getsockname()[1]
        server = server_for(table, access)
        referee, players = access.referee_link(port), access.players_link(port)
        if json:
            print_json({"referee": referee, "players": players, "store": str(table.store.path)})
        else:
            print(f"The referee's table{', to keep secret' if lan else ''}: {referee}")
            print(f"The players' view: {players}")
            if lan and access.addresses:
                segno.make(players).terminal(compact=True, border=2)
            elif lan:
                print("This machine is on no network, so phones cannot reach it.")
            print(f"Every step is saved in {table.store.path}. Press Ctrl+C to stop.")
        sys.stdout.flush()
        if not no_browser:
            here = access.referee_link(port, LOOPBACK[0])
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
        forecasts.get_ready()
        warm_up(table)
        gc.freeze()  # Or every full collection walks the libraries too, and holds up a step.
        server.run([listener])
