"""What MLIR's named linalg ops compute, by family.

A layout gives each operand's axes as letters, as in an einsum, and the result's last. A capital in
the first operand is a sliding window: `H` stands for `H * stride + h * dilation`.
"""

CONTRACTIONS = {
    "dot": "k,k,",
    "matvec": "mk,k,m",
    "vecmat": "k,kn,n",
    "matmul": "mk,kn,mn",
    "matmul_transpose_a": "km,kn,mn",
    "matmul_transpose_b": "mk,nk,mn",
    "mmt4d": "mkac,nkbc,mnab",
    "batch_matvec": "bmk,bk,bm",
    "batch_vecmat": "bk,bkn,bn",
    "batch_matmul": "bmk,bkn,bmn",
    "batch_matmul_transpose_a": "bkm,bkn,bmn",
    "batch_matmul_transpose_b": "bmk,bnk,bmn",
    "batch_mmt4d": "gmkac,gnkbc,gmnab",
    "batch_reduce_matmul": "bmk,bkn,mn",
    "contract": "",
    "conv_1d": "W,w,W",
    "conv_1d_ncw_fcw": "ncW,fcw,nfW",
    "conv_1d_nwc_wcf": "nWc,wcf,nWf",
    "conv_2d": "HW,hw,HW",
    "conv_2d_nchw_fchw": "ncHW,fchw,nfHW",
    "conv_2d_nhwc_fhwc": "nHWc,fhwc,nHWf",
    "conv_2d_nhwc_hwcf": "nHWc,hwcf,nHWf",
    "conv_2d_ngchw_fgchw": "ngcHW,fgchw,ngfHW",
    "conv_2d_ngchw_gfchw": "ngcHW,gfchw,ngfHW",
    "conv_2d_nhwgc_gfhwc": "nHWgc,gfhwc,nHWgf",
    "conv_3d": "DHW,dhw,DHW",
    "conv_3d_ncdhw_fcdhw": "ncDHW,fcdhw,nfDHW",
    "conv_3d_ndhwc_dhwcf": "nDHWc,dhwcf,nDHWf",
    "depthwise_conv_1d_ncw_cw": "ncW,cw,ncW",
    "depthwise_conv_1d_nwc_wc": "nWc,wc,nWc",
    "depthwise_conv_1d_nwc_wcm": "nWc,wcm,nWcm",
    "depthwise_conv_2d_nchw_chw": "ncHW,chw,ncHW",
    "depthwise_conv_2d_nhwc_hwc": "nHWc,hwc,nHWc",
    "depthwise_conv_2d_nhwc_hwcm": "nHWc,hwcm,nHWcm",
    "depthwise_conv_3d_ncdhw_cdhw": "ncDHW,cdhw,ncDHW",
    "depthwise_conv_3d_ndhwc_dhwc": "nDHWc,dhwc,nDHWc",
    "depthwise_conv_3d_ndhwc_dhwcm": "nDHWc,dhwcm,nDHWcm",
}
"""Sums of products, by layout. `contract` has only the maps that it is given."""

QUANTIZED = {
    "quantized_matmul": "matmul",
    "quantized_batch_matmul": "batch_matmul",
    "conv_2d_nchw_fchw_q": "conv_2d_nchw_fchw",
    "conv_2d_nhwc_fhwc_q": "conv_2d_nhwc_fhwc",
    "conv_2d_nhwc_hwcf_q": "conv_2d_nhwc_hwcf",
    "conv_2d_ngchw_gfchw_q": "conv_2d_ngchw_gfchw",
    "depthwise_conv_2d_nhwc_hwc_q": "depthwise_conv_2d_nhwc_hwc",
}
"""Contractions that first subtract a zero point from each operand."""

POOLINGS = {
    f"pooling_{axes}_{kind}": (layout, kind)
    for axes, layout, kinds in [
        ("ncw", "ncW,w,ncW", "sum max"),
        ("nwc", "nWc,w,nWc", "sum max min max_unsigned min_unsigned"),
        ("nchw", "ncHW,hw,ncHW", "sum max"),
        ("nhwc", "nHWc,hw,nHWc", "sum max min max_unsigned min_unsigned"),
        ("ndhwc", "nDHWc,dhw,nDHWc", "sum max min"),
    ]
    for kind in kinds.split()
}
"""The layout and the reduction. The second operand only gives the window its shape."""

UNARY = (
    *("abs", "ceil", "copy", "erf", "exp", "fill", "floor", "log", "negf", "reciprocal"),
    *("round", "rsqrt", "sqrt", "square", "tanh"),
)
BINARY = ("add", "div", "div_unsigned", "max", "min", "mul", "powf", "sub")
POINTWISE = dict.fromkeys(UNARY, 1) | dict.fromkeys(BINARY, 2) | {"select": 3}
"""The number of inputs."""
