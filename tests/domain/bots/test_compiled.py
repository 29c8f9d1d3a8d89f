"""Who loads the machine code, and its cache on disk."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.harness.stack import ROOT

LOAD_SUIT_RUNS = """
from domain.bots import compiled
from domain.bots.search import Search
from domain.variants import PYRSTOTAHTI as GAME
from domain.views import Observation

played = GAME.pack[4:]
search = Search(Observation(GAME, 0, ("2C",), (1, 1, 1, 1), played, GAME.stakes, ("",) * 4))
chips = search.outcomes(search.leads(), search.guess(1)).item()
print(chips, "loaded" if compiled.play_suit_runs.stats.cache_hits else "compiled")
"""


def start(source, folder, **env):
    env = {name: value for name, value in os.environ.items() if "NUMBA" not in name} | env
    command = [sys.executable, "-B", "-c", source]
    return subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True)


def output(process):
    text = process.communicate()[0]
    assert process.returncode == 0
    return text.strip()


def copy_of_the_domain(folder):
    """A file in the place of `__pycache__` keeps even root from caching beside the source."""
    shutil.copytree(ROOT / "domain", folder / "domain", ignore=lambda *_: ["__pycache__"])
    (folder / "domain/bots/__pycache__").touch()


@pytest.mark.slow
def test_processes_share_a_cache_outside_the_installation_that_is_never_stale(tmp_path):
    copy_of_the_domain(tmp_path)

    def search():
        return start(LOAD_SUIT_RUNS, tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "cache"))

    at_once = [output(each) for each in (search(), search())]
    assert "3 compiled" in at_once
    assert set(at_once) <= {"3 compiled", "3 loaded"}
    assert output(search()) == "3 loaded"

    callee = tmp_path / "domain/bots/playouts/suit_runs.py"
    callee.write_text(
        callee.read_text().replace("terms, hand.bit_count()", "terms, 10 * hand.bit_count()")
    )
    assert output(search()) == "30 compiled"


@pytest.mark.slow
def test_the_search_works_where_no_cache_can_be_written(tmp_path):
    copy_of_the_domain(tmp_path)
    nowhere = {"HOME": os.devnull, "XDG_CACHE_HOME": os.devnull}
    assert output(start(LOAD_SUIT_RUNS, tmp_path, **nowhere)) == "3 compiled"


@pytest.mark.slow
def test_a_damaged_cache_costs_one_compile(tmp_path):
    source = """
import numpy
from domain.bots.compiled import _compiled, draw_worlds

def other(a, b, c, seed, hands):
    hands[0, 0] = 7

hands = numpy.zeros((1, 1), int)
draw_worlds(*numpy.array([[4], [0], [0]]), 1, hands)
print(hands.item(), len(draw_worlds.stats.cache_hits))
_compiled("other", other)(*numpy.array([[4], [0], [0]]), 1, hands)
"""
    (tmp_path / "draw.py").write_text(source)

    def draw():
        return output(start("import draw", tmp_path, PYTHONPATH=ROOT, NUMBA_CACHE_DIR=tmp_path))

    assert draw() == "4 0"
    for suffix in ("nbc", "nbi"):
        file, other = (
            next(tmp_path.rglob(f"*.{name}_*.{suffix}")) for name in ("draw_worlds", "other")
        )
        good = file.read_bytes()
        start_of_code = max(0, good.find(b"\x7fELF"))
        zeroed = good[:start_of_code] + bytes(512) + good[start_of_code + 512 :]
        for damaged in (zeroed, good[:10], other.read_bytes()):
            file.write_bytes(damaged)
            assert [draw(), draw()] == ["4 0", "4 1"]


def test_warming_up_leaves_nothing_for_a_first_search_to_compile():
    source = """
from domain.bots import compiled, strong
from domain.bots.arena import Match, duel
from domain.bots.review import review
from tests.domain.random_games import TABLES, random_game

def signatures():
    functions = compiled.draw_worlds, compiled.play_suit_runs, compiled.play_rank_runs
    return [len(each.signatures) for each in functions]

strong.warm_up()
before = signatures()
for variant, seats in TABLES:
    duel(Match("strong", "easy", variant, seats, ""), float, 0)
    review(random_game(variant, seats, "").events, 1, 0)
print(set(before), before == signatures())
"""
    assert output(start(source, ROOT)) == "{1} True"
