"""Runs the samples of one operator and one type, in eager and through the back end."""

import itertools
import random
import traceback
from dataclasses import dataclass

import torch
from torch._dynamo.backends.common import aot_autograd
from torch.fx.experimental.symbolic_shapes import free_unbacked_symbols
from torch.testing._internal import common_methods_invocations as database
from torch.utils._pytree import tree_leaves, tree_map_only

import fusec

# It seeds the generator inside the operator, which Dynamo cannot capture.
database.wrapper_set_seed = lambda op, *arguments, **keywords: op(*arguments, **keywords)

OPERATORS = {op.full_name: op for op in database.op_db}

FAILURES = ("wrong", "crashed", "refused")
"""The outcomes that count against fusec, from the worst."""

_FOUND_IN_EAGER = ("random", "sparse", "fails in eager")
_CANDIDATES = 200
"""Samples are drawn from so many of an operator's first."""
_TOLERANCES = {
    torch.float16: 1e-3,
    torch.bfloat16: 1.6e-2,
    torch.float32: 1e-5,
    torch.float64: 1e-9,
}
_WIDER = {torch.complex64: torch.complex128} | dict.fromkeys(_TOLERANCES, torch.float64)
_ANY_OF_EQUALS = {"topk": 1, "kthvalue": 1, "median": 0, "nanmedian": 0, "mode": 0}
"""These may give the position of any one of several equal elements. Which argument is `dim`."""
_ANY_SIGNS = ("svd", "linalg.svd", "linalg.eigh", "linalg.eig")
"""The signs of their vectors are free, and differ from one LAPACK to another."""


class Excluded(Exception):
    """The sample says nothing about fusec. The message is the outcome."""


@dataclass(frozen=True)
class Judge:
    device: str = "reference"
    samples: int = 1
    seed: int = 0
    dynamic: bool = False
    backward: tuple = (torch.float32,)

    def __call__(self, name, dtype):
        """The worst outcome of the samples, what went wrong, and how many were compared."""
        op, outcomes = OPERATORS[name], []
        if op.has_nondeterministic_output:
            return "random", "", 0
        differentiates = op.supports_autograd and dtype in self.backward
        differentiates &= dtype in op.supported_backward_dtypes("cpu")
        counted = []
        for sample in self._samples(op, dtype, differentiates):
            outcomes.append(self._outcome(op, sample, differentiates))
            counted = [each for each in outcomes if each[0] in (*FAILURES, "right")]
            traced = [each for each in outcomes if each[0] not in _FOUND_IN_EAGER]
            if len(counted) == self.samples or len(traced) == 2 * self.samples + 1:
                break
        counted.sort(key=lambda each: (*FAILURES, "right").index(each[0]))
        return *(counted or outcomes or [("fails in eager", "no sample")])[0], len(counted)

    def _samples(self, op, dtype, differentiates):
        """In a random order, but those with one element or none come last."""
        torch.manual_seed(self.seed)
        # `op.sample_inputs` first searches the stack for a test, which takes longer than compiling.
        made = op.sample_inputs_func(op, "cpu", dtype, differentiates)
        samples = list(itertools.islice(made, _CANDIDATES))
        random.Random(f"{op.full_name} {dtype} {self.seed}").shuffle(samples)
        return sorted(samples, key=lambda s: all(x.numel() <= 1 for x in _tensors(s.input)))

    def _outcome(self, op, sample, differentiates):
        options = {"fallback": False, "device": self.device}
        try:
            expected = _eager(op, sample, differentiates)
            try:
                actual = self._compiled(op, sample, differentiates, "fusec", options=options)
                outcome = "wrong", _difference(op, sample, differentiates, actual, expected)
            except fusec.Error as error:
                outcome = "refused", str(error)
            except Exception:
                outcome = "crashed", traceback.format_exc(-4)
            if not outcome[1]:
                return "right", ""
            self._require_captured(op, sample, differentiates, expected)
        except Excluded as why:
            if differentiates and str(why) in ("fails in eager", "not captured"):
                return self._outcome(op, sample, differentiates=False)
            return str(why), repr(why.__cause__ or "")[:300]
        return outcome[0], f"{outcome[1]}\n{sample.summary()}"

    def _compiled(self, op, sample, differentiates, backend, **settings):
        torch.compiler.reset()
        compiled = torch.compile(
            _function(op), backend=backend, fullgraph=True, dynamic=self.dynamic, **settings
        )
        return _run(compiled, sample, differentiates)

    def _require_captured(self, op, sample, differentiates, expected):
        """PyTorch must itself trace the sample rightly, as one graph with static shapes."""
        values = []

        def as_it_is(module, inputs):
            values.extend(node.meta.get("val") for node in module.graph.nodes)
            return torch._functorch.aot_autograd.make_boxed_func(module)

        try:
            traced = self._compiled(op, sample, differentiates, aot_autograd(fw_compiler=as_it_is))
        except Exception as error:
            raise Excluded("not captured") from error
        if any(free_unbacked_symbols(x.shape) for x in _tensors(values)):
            raise Excluded("shape depends on data")
        if _difference(op, sample, differentiates, traced, expected):
            raise Excluded("not captured")


def _tensors(tree):
    return [x for x in tree_leaves(tree) if isinstance(x, torch.Tensor)]


def _function(op):
    call = op.get_op()

    def function(x, arguments, keywords):
        # PyTorch itself would make a result that is only a view.
        result = call(x, *arguments, **keywords)
        if isinstance(result, (tuple, list)):
            return tuple(y.clone() if isinstance(y, torch.Tensor) else y for y in result)
        return result.clone() if isinstance(result, torch.Tensor) else result

    return function


def _eager(op, sample, differentiates):
    if any(x.layout != torch.strided for x in _tensors([sample.input, sample.args, sample.kwargs])):
        raise Excluded("sparse")
    state = torch.get_rng_state()
    try:
        expected = _run(_function(op), sample, differentiates)
    except Exception as error:
        raise Excluded("fails in eager") from error
    if not torch.equal(state, torch.get_rng_state()):
        raise Excluded("random")
    if any(x.layout != torch.strided for x in _tensors(expected)):
        raise Excluded("sparse")
    return expected


def _run(function, sample, differentiates, widened=False):
    """The results, the arguments as the call leaves them, and the gradients."""

    def fresh(x):
        memory = torch.empty(0, dtype=x.dtype).set_(x.untyped_storage().clone())
        memory = memory.to(_WIDER.get(x.dtype, x.dtype)) if widened else memory
        copy = memory.as_strided(x.shape, x.stride(), x.storage_offset())
        copy = copy.conj() if x.is_conj() else torch._neg_view(copy) if x.is_neg() else copy
        return copy.detach().requires_grad_(x.requires_grad and differentiates)

    arguments = tree_map_only(torch.Tensor, fresh, (sample.input, sample.args, sample.kwargs))
    results = function(*arguments)
    inputs = [x for x in _tensors(arguments) if x.requires_grad]
    outputs = _tensors(sample.output_process_fn_grad(results)) if inputs else []
    outputs, gradients = [y for y in outputs if y.requires_grad], []
    if outputs:
        generator = torch.Generator().manual_seed(0)
        weights = [torch.randn(y.shape, generator=generator).to(y.dtype) for y in outputs]
        found = torch.autograd.grad(outputs, inputs, weights, allow_unused=True)
        gradients = [
            torch.zeros_like(x) if g is None else g for x, g in zip(inputs, found, strict=True)
        ]
    return {"result": results, "argument": _tensors(arguments), "gradient": gradients}


def _difference(op, sample, differentiates, actual, expected):
    """What differs, or nothing. Rounding is excused if eager's own, against f64, is as large."""
    actual, expected = (_comparable(op, sample, each) for each in (actual, expected))
    for kind in expected:
        ours, theirs = tree_leaves(actual[kind]), tree_leaves(expected[kind])
        if len(ours) != len(theirs):
            return f"{len(ours)} {kind}s, not {len(theirs)}"
        for number, (x, y) in enumerate(zip(ours, theirs, strict=True)):
            tolerance = _tolerance(y)
            try:
                torch.testing.assert_close(x, y, rtol=tolerance, atol=tolerance, equal_nan=True)
            except AssertionError as error:
                if not tolerance or not _is_as_exact(
                    op, sample, differentiates, kind, number, x, y
                ):
                    return f"{kind} {number}: {error}"
    return ""


def _tolerance(x):
    if isinstance(x, torch.Tensor):
        return _TOLERANCES.get(x.dtype.to_real(), 0)
    return 1e-9 if isinstance(x, (float, complex)) else 0


def _is_as_exact(op, sample, differentiates, kind, number, ours, theirs):
    if not isinstance(ours, torch.Tensor) or (ours.shape, ours.dtype) != (
        theirs.shape,
        theirs.dtype,
    ):
        return False
    try:
        wider = _comparable(op, sample, _run(_function(op), sample, differentiates, widened=True))
    except Exception:
        return False
    exact = tree_leaves(wider[kind])[number]
    tolerance, rounded = _tolerance(ours), exact.to(ours.dtype)
    agrees = ours.isclose(theirs, tolerance, tolerance, True)
    agrees |= ours.isclose(rounded, tolerance, tolerance, True)
    own = (theirs - exact).abs().nan_to_num(0, 0, 0).max()
    return bool((agrees | ((ours - exact).abs() <= 4 * own)).all())


def _comparable(op, sample, run):
    """Without what the operator is free to choose."""
    if op.name in _ANY_OF_EQUALS and isinstance(run["result"], tuple):
        return _by_element(op, sample, run)
    return _by_products(op, run) if op.name in _ANY_SIGNS else run


def _by_element(op, sample, run):
    """Positions are replaced by the elements that they point at."""
    x, (values, positions) = sample.input.detach(), run["result"]
    dim = sample.kwargs.get("dim", (*sample.args[_ANY_OF_EQUALS[op.name] :], -1)[0])
    picked = x.gather(dim, positions if positions.dim() == x.dim() else positions.unsqueeze(dim))
    return run | {"result": [values, picked]}


def _by_products(op, run):
    """Vectors are replaced by the matrix that they factorise, and by their inner products."""
    factors = [x.detach() for x in run["result"]]
    if "svd" in op.name:
        left, values, right = factors
        right = right.mH if op.name == "svd" else right
    else:
        values, left = factors
        right = left.inverse()
    count = values.shape[-1]
    product = (left[..., :count] * values.unsqueeze(-2)) @ right[..., :count, :]
    return run | {"result": [values, product, (left.mH @ left).abs()]}
