"""The kit's one report, which is whole on disk after every result."""

import threading
from collections import Counter
from time import monotonic

from bench.racing.batches import FAILED, LATE, PASSED, SKIPPED

from fusec.files import replacing

_PENDING = "not run yet"
_STATES = (PASSED, FAILED, SKIPPED, LATE, _PENDING)
_SHOWN_IN_FULL = 40
"""Failures. One fault in the runtime would otherwise bury the rest of the report."""


class Report:
    """Any thread may add to it."""

    def __init__(self, path, fake):
        self.path, self.fake = path, fake
        self.machine, self.notes, self.race = {}, [], None
        self._sections, self._is_finished = {}, False
        self._start, self._lock = monotonic(), threading.RLock()

    def expect(self, section, names):
        with self._lock:
            self._sections[section] = dict.fromkeys(names)

    def add(self, section, outcome):
        with self._lock:
            # Each of a section's batches may have a word on its exit.
            known = self._sections[section].get(outcome.name)
            name = f"{outcome.name} {len(self._sections[section])}" if known else outcome.name
            self._sections[section][name] = outcome
            self.write()

    def finish(self):
        self._is_finished = True
        self.write()

    def write(self):
        with self._lock, replacing(self.path) as stream:
            stream.write("\n".join([*self.summary(), *self._details(), ""]).encode())

    def _with(self, status):
        for section, outcomes in self._sections.items():
            for name, outcome in outcomes.items():
                if (outcome.status if outcome else _PENDING) == status:
                    yield section, name, outcome and outcome.value

    @property
    def verdict(self):
        if any(self._with(FAILED)) or (self.race and self.race.failed):
            return "FAILED"
        is_cut_short = any(self._with(LATE)) or (self.race and self.race.is_cut_short)
        return "UNFINISHED" if is_cut_short or not self._is_finished else "PASSED"

    def summary(self):
        where = "a FAKE driver, so no time here means anything" if self.fake else "a GPU"
        yield f"# fusec's GPU kit: {self.verdict}\n"
        yield f"After {monotonic() - self._start:.0f} seconds on {where}.\n"
        yield from (f"- {key}: {value}" for key, value in self.machine.items())
        yield f"\n| checks | {' | '.join(_STATES)} |\n|{' --- |' * (len(_STATES) + 1)}"
        for section, outcomes in self._sections.items():
            counts = Counter(each.status if each else _PENDING for each in outcomes.values())
            yield f"| {section} | {' | '.join(str(counts[state]) for state in _STATES)} |"
        if self.race:
            yield from ("\n## The race\n\n```", *self.race.lines(), "```")

    def _details(self):
        for number, (section, name, why) in enumerate(self._with(FAILED)):
            shown = why if number < _SHOWN_IN_FULL else why.partition("\n")[0]
            yield f"\n## FAILED in {section}: {name}\n"
            yield from (f"    {line}" for line in shown.splitlines())
        left = {}
        for status in (SKIPPED, LATE):
            for section, name, why in self._with(status):
                left.setdefault(f"{section}, {why or status}", []).append(name)
        if left or self.notes:
            yield "\n## Not checked\n"
            yield from (f"- {note}" for note in self.notes)
            yield from (f"- {why}: {', '.join(names)}" for why, names in left.items())
