"""The command that plays an outside bot on a server."""

import math
import os
import signal
from contextlib import closing, suppress

import click

from service.cli.bots.source import SECONDS, TOKEN_VARIABLE, Source, bot_argument, time_limit_option


@click.command()
@bot_argument("bot")
@click.option("--server", required=True, metavar="URL", help="Such as http://127.0.0.1:8000.")
@click.option("--quick-match", is_flag=True, help="Also play quick matches, against other bots.")
@time_limit_option
@click.option(
    "--leave-after",
    type=SECONDS,
    metavar="SECONDS",
    default=300,
    show_default=True,
    help="How long to wait at a table that has not started.",
)
def bot(bot: Source, server: str, quick_match: bool, time_limit: int, leave_after: int) -> None:
    """Play your own BOT on a server. It is PATH.py:FUNCTION or exec:COMMAND.

    It takes up every invitation to the account whose token is in PYRSTOTAHTI_TOKEN, and plays all
    of that account's games until Ctrl-C.
    """
    from pyrstotahti import Client
    from service.cli.bots.account import read_account
    from service.cli.bots.console import Console
    from service.cli.bots.online import OnlineBot
    from service.cli.bots.program import Program, ProgramPool

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), closing(Console()) as console:
        token = os.environ.get(TOKEN_VARIABLE, "").strip()
        me = read_account(server, token)
        program = Program(bot, time_limit)
        program.load()
        program.try_out()
        if me.get("kind") == "person":
            console.complain("This is a person's account, and the bot will play all of its games.")
        player = Client(server, retry_seconds=math.inf).player(token)
        OnlineBot(player, ProgramPool(program), console, leave_after).run(me, quick_match)
