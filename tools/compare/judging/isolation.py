"""Runs a judge in a process of its own, since a compiler that crashes takes its process along."""

import functools
import multiprocessing
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor


class JudgeError(Exception):
    """The judge gave no results."""


@functools.cache
def _worker():
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def isolated(function, *arguments):
    try:
        return _worker().submit(function, *arguments).result()
    except BrokenExecutor:
        _worker.cache_clear()
        raise JudgeError("it crashed") from None
