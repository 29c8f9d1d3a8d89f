"""The command that checks logs, and says what it could and could not prove."""

from collections.abc import Iterator
from itertools import chain, islice

import click

from domain.gamelog.reader import Log, Unproved
from domain.names import printable
from service.cli.log_files import FoundLog, LogFiles, takes_logs
from service.cli.wording import count, house_rules_of, how_it_ends, length_of
from service.config import SetupError


@click.command()
@takes_logs
def verify(files: LogFiles) -> None:
    """Check every move, chip and shuffle in each LOG.

    LOG is a file of one or many logs, a folder, or - for standard input. Exits 0, or 1 with the
    line and the reason for each bad log.
    """
    files.allow_empty_files = False  # a download that failed must not pass for verified
    entries = files.entries()
    first = list(islice(entries, 2))
    if len(first) == 1 and list(files.paths) == [first[0].path]:
        _verify_one(first[0])
    elif first:
        _verify_many(files, chain(first, entries))


def _verify_one(found: FoundLog) -> None:
    outcome = found.entry.outcome
    if not isinstance(outcome, Log):
        raise SetupError(printable(outcome.detail))
    for line in _verdict(outcome):
        click.echo(line)


def _verdict(log: Log) -> Iterator[str]:
    game = log.game
    yield f"The log verifies: {_extent(log)}."
    if game.deal:
        yield "Proved: every move is legal, and every pot, bonus and payment is right."
    if game.settled_deals and "shuffles" not in log.not_proved:
        shuffles = count(game.settled_deals, "shuffle")
        yield f"Proved: {shuffles}, each dealt from a seed that hashes back to the commitment."
    yield from (_not_proved(log, each) for each in log.not_proved)
    yield f"Commitment: {game.commitment}"
    yield "Compare it with the one that a player saw at the table before the first deal."


def _verify_many(files: LogFiles, entries: Iterator[FoundLog]) -> None:
    good = partly_proved = 0
    for found, log in files.verified(entries):
        good += 1
        partly_proved += bool(log.not_proved)
        lines = [
            found.message(f"The log verifies: {_extent(log)}."),
            *(_not_proved(log, each) for each in log.not_proved),
            f"Commitment: {log.game.commitment}",
        ]
        click.echo("\n  ".join(lines))
    total = count(good + files.bad_logs, "log")
    caveat = f" ({partly_proved} with something not proved)" if partly_proved else ""
    unread = f" Could not read {count(files.unreadable, 'path')}." if files.unreadable else ""
    click.echo(f"Checked {total}: {good} verified{caveat}, {files.bad_logs} bad.{unread}")


def _extent(log: Log) -> str:
    game, settings = log.game, log.game.settings
    return (
        f"{settings.variant}, {settings.seats} seats, "
        f"{f'house rules ({changes}), ' if (changes := house_rules_of(settings)) else ''}"
        f"{game.settled_deals} of {length_of(settings)} settled, "
        f"{count(game.seq, 'event')}"
    )


def _not_proved(log: Log, what: Unproved) -> str:
    match what:
        case "shuffles":
            return "Not proved: the shuffle. In a practice game the creator may choose the cards."
        case "last_shuffle":
            deal = log.game.current_deal.number
            return f"Not proved: the shuffle of deal {deal}, whose seed is not revealed."
        case "result":
            return f"Not proved: the result. {how_it_ends(log)}"
