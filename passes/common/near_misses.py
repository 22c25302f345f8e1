"""Warns of steering that would otherwise be passed over in silence."""

from difflib import get_close_matches
from functools import lru_cache

from xdsl.ir import Operation

from fusec.diagnostics import diagnose, report
from fusec.dialects import tile
from fusec.templates.catalogue import Catalogue
from fusec.templates.nest import Refusal

_KNOWN = (
    *tile.STEERING,
    tile.GROUP_ID,
    tile.GROUP_ORDER,
    tile.DEVICE,
    tile.COST_MODEL,
    tile.TEMPLATES,
)
_BY_LAST_WORD = {name.rpartition(".")[2]: name for name in _KNOWN}
_PREFIXES = ("tile", "fusion", "fusec")
_COMMON_WORDS = ("order", "device", "templates")
"""Without one of our prefixes, these are somebody else's."""


def warn_of_near_misses(root: Operation) -> None:
    """Looks for attributes such as `fusable`, on ops of any dialect."""
    for op in root.walk():
        # StableHLO's syntax does not tell attributes from properties.
        for name in (*op.attributes, *op.properties):
            if meant := _meant(name):
                message = f"fusec does not read the attribute '{name}'; did you mean '{meant}'?"
                report(diagnose("warning", op, message))


@lru_cache(1024)
def _meant(name: str) -> str | None:
    *prefixes, word = name.lower().split(".")
    is_ours = bool(prefixes and get_close_matches(prefixes[0], _PREFIXES, 1, 0.75))
    if name in _KNOWN or (prefixes and not is_ours):
        return None
    words = [known for known in _BY_LAST_WORD if is_ours or known not in _COMMON_WORDS]
    if close := get_close_matches(word, words, 1, 0.6 if is_ours else 0.82):
        return _BY_LAST_WORD[close[0]]
    # With `_` or `-` for the dots.
    return next(iter(get_close_matches(name.lower(), _KNOWN, 1, 0.82)), None)


def warn_of_unknown_fields(op: Operation, catalogue: Catalogue) -> None:
    """Looks for fields of the op's candidates that their templates do not take."""
    for version in filter(catalogue.knows, tile.read_candidates(op)):
        for name in catalogue.passed_over(version):
            message = f"the template '{version.name}' does not read the field '{name}'"
            report(diagnose("warning", op, message))
        try:
            catalogue.check(version)
        except Refusal as refusal:
            report(diagnose("warning", op, f"candidate {version.id} cannot run: {refusal}"))
