"""An outside bot, which runs in a child process so that nothing that it does can harm this one."""

import os
from queue import Empty, LifoQueue
from threading import Lock

from domain.bots.arena import Answer, BotFault, Forfeit, try_lead
from domain.variants import VARIANTS
from service.cli.bots.child import Child
from service.cli.bots.console import printable_lines
from service.cli.bots.protocol import fault_message, read_answer, read_object, view_line
from service.cli.bots.source import TOKEN_VARIABLE, Source
from service.config import SetupError

LOADING_SECONDS = 60
MOST_COPIES = 8
_SECONDS_BEFORE_ANOTHER_COPY = 1


class Program:
    """One process of a bot. It starts when it is needed, and afresh after a fault."""

    def __init__(self, source: Source, time_limit: float) -> None:
        self.name = source.name
        self.source = source
        self.time_limit = time_limit
        self._child: Child | None = None

    def load(self) -> None:
        """Starts it before its first lead, so that a bot that cannot start is reported at once."""
        try:
            self._start()
        except BotFault as fault:
            self.stop()
            raise SetupError(printable_lines(f"{self.source} did not load. {fault}")) from None

    def try_out(self) -> None:
        """Refuses a bot that can lead in no variant, before it takes anyone's seat."""
        faults = []
        for variant in VARIANTS.values():
            try:
                return try_lead(self, variant.name)
            except Forfeit as forfeit:
                faults.append(fault_message(self.name, "a trial lead", str(forfeit), forfeit.view))
                if self._child is None and not self.source.is_python:
                    break  # it would be given another minute to load
        self.stop()
        raise SetupError(faults[0])

    def lead(self, view: object) -> Answer:
        try:
            child = self._start()
            # A program does not say when it has loaded, so that time is added to its first lead.
            is_loading = child.is_new and not self.source.is_python
            seconds = self.time_limit + is_loading * LOADING_SECONDS
            return read_answer(child.ask(view_line(view), seconds))
        except BotFault:
            self.stop()  # or a late answer to this view would be taken for the next one's
            raise

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()

    def _start(self) -> Child:
        if self._child is None:
            # A fixed hash seed gives a set the same order in every run, so that --seed repeats.
            env = {"PYTHONHASHSEED": "0", **os.environ}
            env.pop(TOKEN_VARIABLE, None)
            self._child = Child(self.source.command, env, flushes=self.source.is_python)
            if self.source.is_python:
                read_object(self._child.read_line(LOADING_SECONDS))
        return self._child


class ProgramPool:
    """A bot for many threads. One process serves them all, and more start when leads must wait."""

    def __init__(self, first: Program) -> None:
        self.source = first.source
        self._time_limit = first.time_limit
        self._idle: LifoQueue[Program] = LifoQueue()
        self._idle.put(first)
        self._count = 1
        self._next_in_line = Lock()

    def lead(self, view: object) -> Answer:
        program = self._take()
        try:
            return program.lead(view)
        finally:
            self._idle.put(program)

    def _take(self) -> Program:
        with self._next_in_line:
            timeout = _SECONDS_BEFORE_ANOTHER_COPY if self._count < MOST_COPIES else None
            try:
                return self._idle.get(timeout=timeout)
            except Empty:
                self._count += 1
                return Program(self.source, self._time_limit)
