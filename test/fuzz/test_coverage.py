"""The default command of `tools/fuzz programs` reaches every op, every template and donation."""

import re
import warnings
from contextlib import suppress
from itertools import chain

import pytest
from support import differential
from support.families import EXACT, OTHERS, family_of, templates_in, templates_of, watching_plans
from support.programs import Generator

from fusec.dialects.tile import Tile
from fusec.templates.catalogue import TEMPLATES
from fusec.templates.group import KINDS

SHORTCUTS = {
    "cpu": [389, 14, 17, 19, 34, 59, 110, 113, 149, 350, 55, 4, 261],
    "cuda-sim": [389, 14, 17, 19, 37, 59, 139, 110, 87, 113, 149, 209, 90, 350, 55, 42, 181],
}
"""Seeds that reached all the templates when they were written down. They only save time."""


class Planned(BaseException):
    """Ends a compile that has chosen its templates."""


def test_every_op_is_generated():
    unmet = {op.name for op in Tile.operations} - {"tile.segment", "tile.yield"}
    for seed in range(5000):
        if unmet and (family := family_of(seed)) in EXACT:
            unmet -= set(re.findall(r"tile\.\w+", Generator(seed, **EXACT[family]).text))
    assert not unmet


def test_arguments_are_donated():
    assert any(differential.generate(seed, "cpu").options.get("donate") for seed in range(10))


def test_every_kind_of_group_has_a_template():
    assert {template.kind for template in TEMPLATES} == KINDS.keys()


def templates_planned(seed, device):
    def stop(module):
        found.update(templates_in(module))
        raise Planned

    found = set()
    with watching_plans(stop), suppress(Planned):
        if (family := family_of(seed)) in EXACT:
            differential.mismatch(differential.generate(seed, device, **EXACT[family]))
        else:
            OTHERS[family](seed, device)
    return found


@pytest.mark.parametrize("target", SHORTCUTS)
def test_every_template_is_planned(target, monkeypatch):
    monkeypatch.setenv("FUSEC_CACHE_SIZE", "0")
    unmet, useful = templates_of(target), []
    for seed in chain(SHORTCUTS[target], range(1000)):
        if unmet and (found := unmet & templates_planned(seed, target)):
            unmet -= found
            useful.append(seed)
    assert not unmet
    if not set(useful) <= set(SHORTCUTS[target]):
        warnings.warn(f"it would be quicker with the shortcuts {useful}", stacklevel=1)
