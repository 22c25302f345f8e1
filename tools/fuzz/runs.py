"""What the fuzzers share: their options, and the seeds of a run."""

import faulthandler
import gc
import os
import time
import warnings
from pathlib import Path

import click

from fusec.errors import SourceWarning

_HANG = 600
"""Seconds for one seed, after which the run ends with a traceback of where it is stuck."""


def fuzzer(description):
    """Makes a command of a function that takes `seed`, `count`, `minutes` and `keep`."""

    def command(function):
        for option in (
            click.option("--keep", type=click.Path(path_type=Path), default="fuzz-failures"),
            click.option("--minutes", default=float("inf"), help="Stop early after this long."),
            click.option("--count", default=100),
            click.option("--seed", default=0, help="The first seed."),
        ):
            function = option(function)
        return click.command(help=description.splitlines()[0])(function)

    return command


def timed(items, minutes):
    """The items, for as long as there is time."""
    # Programs are small and never recur, so workers and a cache would only cost time.
    os.environ |= {"FUSEC_CACHE_SIZE": "0", "FUSEC_COMPILE_WORKERS": "1"}
    gc.set_threshold(100_000)
    faulthandler.enable()
    warnings.simplefilter("ignore", SourceWarning)
    deadline = time.monotonic() + 60 * minutes
    for item in items:
        faulthandler.dump_traceback_later(_HANG, exit=True)
        yield item
        if time.monotonic() > deadline:
            break
    faulthandler.cancel_dump_traceback_later()
