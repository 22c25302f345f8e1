"""JAX's linear algebra, as it prints it for each platform, against its own results on the CPU."""

import warnings

import numpy as np
import pytest

import fusec

jax = pytest.importorskip("jax")
jnp, linalg = jax.numpy, jax.lax.linalg


def adjoint(a):
    return a.mT.conj()


def positive(a):
    return a @ adjoint(a) + jnp.eye(a.shape[-1], dtype=a.dtype)


def svd(a, **options):
    u, s, vh = linalg.svd(a, **options)
    k = s.shape[-1]
    return s, u[..., :k] * s[..., None, :] @ vh[..., :k, :], adjoint(u) @ u, vh @ adjoint(vh)


def eigh(a, lower):
    v, w = linalg.eigh(a, lower=lower, symmetrize_input=False)
    return w, v * w[..., None, :] @ adjoint(v)


def solves(a):
    flags = [(1, 1, 0, 0, 0), (1, 0, 1, 0, 1), (0, 1, 1, 1, 0), (0, 0, 0, 1, 0), (1, 1, 1, 1, 1)]
    keys = "left_side", "lower", "transpose_a", "conjugate_a", "unit_diagonal"
    triangle = a + 4 * jnp.eye(a.shape[-1], dtype=a.dtype)
    return [
        linalg.triangular_solve(
            triangle,
            a[..., :2] if each[0] else a[..., :3, :],
            **dict(zip(keys, map(bool, each), strict=True)),
        )
        for each in flags
    ]


def reflections(a):
    qr, tau = jax._src.lax.linalg.geqrf(a[..., :3])
    return [linalg.ormqr(qr, tau, a, left=left, transpose=left) for left in (True, False)]


def tridiagonal_solve(a):
    lower, upper = a[..., 0].at[..., 0].set(0), a[..., 2].at[..., -1].set(0)
    return linalg.tridiagonal_solve(lower, a[..., 1] + 4, upper, a[..., 3:])


def in_a_loop(a):
    return jax.lax.fori_loop(0, 3, lambda _, x: jnp.linalg.cholesky(positive(x)), a)


FUNCTIONS = {
    "cholesky": lambda a: jnp.linalg.cholesky(positive(a)),
    "failures": lambda a: (
        jnp.linalg.cholesky(positive(a).at[0, 2, 2].set(-1)),
        jnp.linalg.svd(a.at[0, 1, 1].set(jnp.nan), compute_uv=False),
    ),
    "solves": solves,
    "lu": lambda a: (linalg.lu(a), linalg.lu(a[..., :3]), linalg.lu(a[..., :2, :])),
    "solve": lambda a: jnp.linalg.solve(positive(a), a),
    "qr": lambda a: (jnp.linalg.qr(a[..., :3], "complete"), jnp.linalg.qr(a[..., :3, :])),
    "pivoted_qr": lambda a: linalg.qr(a, pivoting=True),
    "reflections": reflections,
    "eigh": lambda a: (eigh(a, True), eigh(a, False)),
    "svd": lambda a: (svd(a[..., :3]), svd(a[..., :3, :], full_matrices=False)),
    "svd_by_qr": lambda a: [svd(x, algorithm=linalg.SvdAlgorithm.QR) for x in (a, a[..., :3, :])],
    "eig": lambda a: (linalg.eig(a), jnp.linalg.eigvals(a)),
    "tridiagonal": lambda a: linalg.tridiagonal(positive(a)),
    "tridiagonal_solve": tridiagonal_solve,
    "schur": lambda a: (linalg.schur(a), linalg.hessenberg(a)),
}


def matrices(dtype, *batch):
    real, imaginary = np.random.default_rng(0).standard_normal((2, *batch, 5, 5))
    return (real + 1j * imaginary if np.dtype(dtype).kind == "c" else real).astype(dtype)


def check(program, function, *arguments):
    found = program(*arguments)
    found = found if isinstance(found, tuple) else [found]
    wanted = jax.tree.leaves(jax.jit(function)(*arguments))
    tolerance = 500 * np.finfo(arguments[0].dtype).eps
    for x, y in zip(found, wanted, strict=True):
        assert x.dtype == y.dtype
        np.testing.assert_allclose(x, y, tolerance, tolerance)


def compiled(function, a, platform, device):
    text = jax.jit(function).trace(a).lower(lowering_platforms=(platform,)).as_text()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".* (runs on the host|takes a library call)")
        return fusec.compile(text, device)


@pytest.fixture(autouse=True)
def _wide_types():
    with jax.enable_x64():
        yield


CALLS = [
    *((name, "cpu", "fD"[n % 2]) for n, name in enumerate(FUNCTIONS)),
    *((name, "cuda", "Fd"[n % 2]) for n, name in enumerate(FUNCTIONS) if name != "schur"),
    *(("eig", "cpu", "f"), ("eig", "cuda", "F"), ("svd", "cuda", "F"), ("schur", "cpu", "F")),
]


@pytest.mark.parametrize("name, platform, dtype", CALLS)
def test_each_call_means_what_jax_means(name, platform, dtype):
    a = matrices(dtype, 3)
    check(compiled(FUNCTIONS[name], a, platform, "reference"), FUNCTIONS[name], a)


@pytest.mark.parametrize("name", ["cholesky", "failures", "solves", "lu", "qr"])
def test_the_ops_that_jax_prints_for_a_tpu(name):
    function = FUNCTIONS[name] if name != "failures" else lambda a: FUNCTIONS[name](a)[0]
    a = matrices("F", 3)
    check(compiled(function, a, "tpu", "reference"), function, a)


@pytest.mark.parametrize("device, platform", [("cpu", "cpu"), ("cuda-sim", "cuda")])
def test_a_routine_in_a_loop(device, platform):
    a = matrices("f", 2)
    check(compiled(in_a_loop, a, platform, device), in_a_loop, a)


def test_cholesky_leaves_the_other_triangle_on_a_gpu_too():
    a = np.asarray(positive(matrices("f", 2)))
    check(compiled(linalg.cholesky_p.bind, a, "cuda", "cuda-sim"), linalg.cholesky_p.bind, a)


def test_the_batch_and_the_order_may_be_dynamic():
    def function(a):
        return linalg.eigh(a, symmetrize_input=False)[1], linalg.svd(a, compute_uv=False)

    spec = jax.ShapeDtypeStruct(jax.export.symbolic_shape("b, n, n"), np.float32)
    program = fusec.compile(jax.export.export(jax.jit(function))(spec).mlir_module(), "cpu")
    check(program, function, matrices("f", 3))
    check(program, function, matrices("f", 1)[:, :2, :2].copy())
