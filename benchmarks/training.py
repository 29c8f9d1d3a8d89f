"""How many deals a second the environment plays on one core, with the first legal action."""

from time import process_time

import pyrstotahti
from domain.variants import VARIANTS


def _play(env, deals):
    for _ in range(deals):
        env.reset()
        for _ in env.agent_iter():
            seen, _, is_over, _, _ = env.last()
            env.step(None if is_over else seen["action_mask"].argmax())


def run(deals=20_000):
    for variant in VARIANTS:
        _play(env := pyrstotahti.env(variant, 4, "normal"), 1)
        started = process_time()
        _play(env, deals)
        print(f"{variant}: {deals / (process_time() - started):,.0f} deals a second")
