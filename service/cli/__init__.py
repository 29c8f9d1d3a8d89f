"""The command line. To start fast, a command imports Redis, Flask or Celery only when it runs."""

from typing import Any

import click

from service.cli.arena import arena
from service.cli.bots.command import bot
from service.cli.export_csv import export_csv
from service.cli.push_test import push_test
from service.cli.rebuild import rebuild
from service.cli.replay import replay
from service.cli.roles import api, serve, worker
from service.cli.stats import stats
from service.cli.verify import verify
from service.cli.write_off import write_off
from service.config import SetupError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SetupError as error:
            click.echo(error, err=True)
            ctx.exit(1)


@click.group(
    cls=_Commands,
    commands=[
        serve,
        api,
        worker,
        rebuild,
        write_off,
        push_test,
        replay,
        verify,
        stats,
        export_csv,
        arena,
        bot,
    ],
)
@click.version_option(package_name="pyrstotahti", prog_name="pyrstotahti")
def main() -> None:
    """A server for Pyrstötähti, the Finnish card game."""
