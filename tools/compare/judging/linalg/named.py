"""Steps that add a named linalg op."""

from compare.judging.cases import Match
from compare.judging.linalg.bodies import FLOATS, INTEGERS, NUMBERS, TYPES, width
from compare.judging.linalg.steps import (
    indexing_maps,
    listed,
    made_static,
    operands,
    result_like,
    step,
)


def _named(p, name, ins, init, attributes="", match=Match.VALUE):
    text = f"linalg.{name} {attributes} {operands(ins, [init])} -> {init.type}"
    p.define(result_like(p, init), text, match)


def _types(p, among=TYPES):
    """An input's type and an accumulator's."""
    type = p.choice(among)
    family = FLOATS if type in FLOATS else INTEGERS
    return type, p.choice([type, type, type, *(t for t in family if width(t) > width(type))])


_PRODUCTS = {
    "dot": "k k ",
    "matvec": "ik k i",
    "vecmat": "k kj j",
    "matmul": "ik kj ij",
    "batch_matmul": "bik bkj bij",
    "batch_matvec": "bik bk bi",
    "batch_vecmat": "bk bkj bj",
    "batch_reduce_matmul": "bik bkj ij",
    "mmt4d": "ikxz jkyz ijxy",
    "batch_mmt4d": "bikxz bjkyz bijxy",
    "quantized_matmul": "ik kj ij",
    "quantized_batch_matmul": "bik bkj bij",
    "contract": "bikz bkjz bij",
}


def _zero_points(p, name):
    count = 2 * (name.startswith("quantized") or name.endswith("_q"))
    return [p.body.constant(p.randint(-9, 9), "i32") for _ in range(count)]


@step(3)
def product(p):
    name = p.choice([*_PRODUCTS, "matmul", "matmul", "contract", "contract"])
    layout, points, attributes = _PRODUCTS[name].split(" "), _zero_points(p, name), ""
    narrow, wide = ("i8", "i32") if points else _types(p)
    if name == "contract" or (name == "matmul" and p.chance(0.6)):
        loops = "bijkz" if name == "contract" else "ijk"
        layout = [
            p.shuffled(axes) if i < 2 or name == "contract" else axes
            for i, axes in enumerate(layout)
        ]
        attributes = indexing_maps(
            len(loops), [[f"d{loops.index(a)}" for a in axes] for axes in layout]
        )
    if name in ("matmul", "contract") and narrow in INTEGERS and p.chance(0.5):
        attributes += " {cast = #linalg.type_fn<cast_unsigned>}"
    sizes = {letter: p.randint(1, 4) for letter in "bijkxyz"}
    x, y, init = (
        p.like([sizes[a] for a in axes], type, True)
        for axes, type in zip(layout, (narrow, narrow, wide), strict=True)
    )
    _named(p, name, [x, y, *points], init, attributes)


_WINDOWS = {
    # The layouts of the image and the kernel are in the name. This is the result's.
    "conv_1d_ncw_fcw": "nfw",
    "conv_1d_nwc_wcf": "nwf",
    "conv_2d_nchw_fchw": "nfhw",
    "conv_2d_nchw_fchw_q": "nfhw",
    "conv_2d_nhwc_fhwc": "nhwf",
    "conv_2d_nhwc_fhwc_q": "nhwf",
    "conv_2d_nhwc_hwcf": "nhwf",
    "conv_2d_nhwc_hwcf_q": "nhwf",
    "conv_2d_ngchw_fgchw": "ngfhw",
    "conv_2d_ngchw_gfchw": "ngfhw",
    "conv_2d_ngchw_gfchw_q": "ngfhw",
    "conv_2d_nhwgc_gfhwc": "nhwgf",
    "conv_3d_ncdhw_fcdhw": "nfdhw",
    "conv_3d_ndhwc_dhwcf": "ndhwf",
    "depthwise_conv_1d_ncw_cw": "ncw",
    "depthwise_conv_1d_nwc_wc": "nwc",
    "depthwise_conv_1d_nwc_wcm": "nwcm",
    "depthwise_conv_2d_nchw_chw": "nchw",
    "depthwise_conv_2d_nhwc_hwc": "nhwc",
    "depthwise_conv_2d_nhwc_hwc_q": "nhwc",
    "depthwise_conv_2d_nhwc_hwcm": "nhwcm",
    "depthwise_conv_3d_ncdhw_cdhw": "ncdhw",
    "depthwise_conv_3d_ndhwc_dhwc": "ndhwc",
    "depthwise_conv_3d_ndhwc_dhwcm": "ndhwcm",
}
_POOLINGS = [
    *(f"{axes}_{kind}" for axes in ("ncw", "nchw") for kind in ("sum", "max")),
    *(f"{axes}_{kind}" for axes in ("nwc", "nhwc", "ndhwc") for kind in ("sum", "max", "min")),
    *(f"{axes}_{kind}_unsigned" for axes in ("nwc", "nhwc") for kind in ("max", "min")),
]


@step(3)
def window(p):
    if p.chance(0.35):
        name = "pooling_" + p.choice(_POOLINGS)
        image = out = name.split("_")[1]
        kernel = [a for a in image if a in "dhw"]
    else:
        name, out = p.choice(list(_WINDOWS.items()))
        image, kernel = name.removesuffix("_q").split("_")[-2:]
    points, sliding = _zero_points(p, name), [a for a in image if a in "dhw"]
    narrow, wide = ("i8", "i32") if points else _types(p, INTEGERS if "unsigned" in name else TYPES)
    sizes = {letter: p.randint(1, 3 if letter != "c" else 2) for letter in "ngcfmdhw"}
    taps, strides, dilations = ({a: p.randint(1, n) for a in sliding} for n in (3, 2, 2))
    spans = {a: (sizes[a] - 1) * strides[a] + (taps[a] - 1) * dilations[a] + 1 for a in sliding}
    x, w, init = (
        p.like([(sizes | own)[a] for a in axes], type, True)
        for axes, own, type in ((image, spans, narrow), (kernel, taps, narrow), (out, {}, wide))
    )
    steps = listed(
        f"{word} = dense<{list(values.values())}> : tensor<{len(sliding)}xi64>"
        for word, values in (("strides", strides), ("dilations", dilations))
    )
    _named(p, name, [x, w, *points], init, f"{{{steps}}}")


@step(2)
def arrange(p):
    x = p.pick(rank=1, most=60)
    if p.chance(0.5):
        order = p.shuffled(range(x.rank))
        name, shape, how = "transpose", [x.shape[i] for i in order], f"permutation = {order}"
    else:
        at, shape = p.randint(0, x.rank), list(x.shape)
        shape.insert(at, p.randint(1, 3))
        name, how = "broadcast", f"dimensions = [{at}]"
    init = p.given(shape, x.element)
    if name == "transpose" or any(x.dynamic + init.dynamic):
        # These two verifiers want a size hidden on both sides or on neither.
        x, init = made_static(p, x), made_static(p, init)
    p.define(result_like(p, init), f"linalg.{name} {operands([x], [init])} {how}")


@step(2)
def pointwise(p):
    x = p.tamed(p.pick(NUMBERS))
    y, init = p.like(x.shape, x.element, True), p.like(x.shape, x.element)
    match p.randrange(4):
        case 0:
            _named(p, "fill", [p.body.value(x.element, 1)], init)
        case 1:
            casts = ["", "{cast = #linalg.type_fn<cast_unsigned>}"]
            x, init = (
                p.like(x.shape, p.choice(INTEGERS)),
                p.like(x.shape, p.choice(INTEGERS + FLOATS[:4])),
            )
            _named(p, "copy", [x], init, p.choice(casts))
        case _:
            kinds = ["add", "sub", "mul", "max_signed", "min_signed"]
            kind = p.choice(kinds + ["max_unsigned", "min_unsigned"] * (x.element in INTEGERS))
            loops, axes = [f"d{i}" for i in range(x.rank)], p.shuffled(p.subset(range(x.rank)))
            y = p.like([x.shape[i] for i in axes], x.element, True)
            maps = indexing_maps(x.rank, [loops, [loops[i] for i in axes], loops])
            _named(p, "elementwise", [x, y], init, f"<{kind}> {maps}")
