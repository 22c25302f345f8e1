"""Draws a race as SVG: a bar for fusec and a mark for each peer, as speed over the best peer's."""

from html import escape
from math import ceil
from statistics import median

from bench.racing.combined import spell_range
from bench.racing.contenders import LABELS

_WIDTH, _LEFT, _RIGHT, _TOP, _ROW = 820, 160, 680, 104, 24
_BAR, _INK, _FAINT, _GRID = "#8ec1f2", "#1f2328", "#656d76", "#e4e7eb"
# Shapes as well as colours tell the peers apart.
_MARKS = {
    "eager": ("#d55e00", "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0"),
    "torch.compile": ("#7b3294", "m-4-4h8v8h-8z"),
    "xla": ("#007a5a", "m0-5.5 5.5 5.5-5.5 5.5-5.5-5.5z"),
    "iree": ("#444c56", "m0-5 5 9h-10z"),
    "onnxruntime": ("#007a5a", "m0 5 5-9h-10z"),
}


def draw(family):
    """Over several runs, a bar is the median, and a line on it the range."""
    ratios = {name: each for name in family.names if (each := family.ratios(name))}
    if not ratios:
        raise SystemExit("a chart needs the times of fusec and of a peer")
    rows, highest = {name: family.times(name) for name in ratios}, max(map(max, ratios.values()))
    step = 0.25 if highest <= 2 else 0.5 if highest <= 4 else ceil(highest / 8)
    ticks = [step * n for n in range(ceil(max(highest, 1) / step) + 1)]
    bottom, machine = _TOP + _ROW * len(rows), family.machine
    where = f"{machine['processor']}, {machine['threads']} threads"

    def x_of(ratio):
        return _LEFT + (_RIGHT - _LEFT) * ratio / ticks[-1]

    title = f"Speed over the best peer: geometric mean {spell_range(family.means())}"
    runs = f" Median and range of {len(family.runs)} runs." * (len(family.runs) > 1)
    parts = [
        '<rect width="100%" height="100%" rx="6" fill="white"/>',
        _text(20, 28, title, size=16, weight="bold"),
        _text(
            20,
            50,
            f"{where if machine['device'] == 'cpu' else 'CUDA'}. Further right is faster.{runs}",
            _FAINT,
        ),
        _bar(_LEFT, 80, 18) + _text(_LEFT + 24, 80, "fusec"),
        _text(_WIDTH - 20, 80, "fusec, ms", _FAINT, "end"),
    ]
    x = _LEFT + 90
    for peer in (peer for peer in _MARKS if any(peer in times for times in rows.values())):
        parts += [_mark(peer, x, 80), _text(x + 11, 80, label := LABELS.get(peer, peer))]
        x += 40 + 7 * len(label)
    for tick in ticks:
        parts.append(_rule(x_of(tick), bottom, _GRID))
        parts.append(
            _text(x_of(tick), bottom + 14, f"{tick:g}\N{MULTIPLICATION SIGN}", _FAINT, "middle")
        )
    marks = []
    for number, (name, times) in enumerate(rows.items()):
        y, ratio = _TOP + _ROW * (number + 0.5), median(ratios[name])
        low, high = x_of(min(ratios[name])), x_of(max(ratios[name]))
        parts += [
            _text(_LEFT - 10, y, name, anchor="end"),
            _bar(_LEFT, y, x_of(ratio) - _LEFT),
            f'<path d="M{low:.1f} {y}H{high:.1f}" stroke="{_INK}" stroke-width="1.5"/>',
            _text(max(high, x_of(1)) + 9, y, f"{ratio:.2f}", weight="bold"),
            _text(_WIDTH - 20, y, f"{times['fusec'] * 1e3:.2f}", _FAINT, "end"),
        ]
        best = min(seconds for who, seconds in times.items() if who != "fusec")
        marks += [_mark(peer, x_of(best / times[peer]), y) for peer in _MARKS if peer in times]
    body = "\n".join([*parts, _rule(x_of(1), bottom, _FAINT), *marks])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {bottom + 36}" '
        f'width="{_WIDTH}" font-family="Helvetica, Arial, sans-serif" role="img">\n'
        f"<title>{title}</title>\n{body}\n</svg>\n"
    )


def _text(x, y, words, colour=_INK, anchor="start", size=13, weight="normal"):
    return (
        f'<text x="{x:.1f}" y="{y + size / 3:.1f}" fill="{colour}" text-anchor="{anchor}" '
        f'font-size="{size}" font-weight="{weight}">{escape(words)}</text>'
    )


def _bar(x, y, width):
    return f'<rect x="{x}" y="{y - 8}" width="{width:.1f}" height="16" rx="2" fill="{_BAR}"/>'


def _rule(x, bottom, colour):
    return f'<path d="M{x:.1f} {_TOP - 4}V{bottom}" stroke="{colour}"/>'


def _mark(peer, x, y):
    colour, shape = _MARKS[peer]
    return f'<path d="M{x:.1f} {y}{shape}" fill="{colour}" stroke="white" stroke-width="0.7"/>'
