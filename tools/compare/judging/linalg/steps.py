"""What the steps share. Each step adds an op to a `Program`."""

from typing import NamedTuple

from compare.judging.linalg.bodies import Scalar

STEPS = []


def step(weight):
    return lambda function: STEPS.extend([function] * weight) or function


class Tensor(NamedTuple):
    name: str
    shape: tuple
    element: str
    tame: bool
    dynamic: tuple

    def __str__(self):
        return self.name

    @property
    def rank(self):
        return len(self.shape)

    @property
    def type(self):
        sizes = ["?" if hidden else n for n, hidden in zip(self.shape, self.dynamic, strict=True)]
        return f"tensor<{'x'.join(map(str, [*sizes, self.element]))}>"


def listed(items):
    return ", ".join(map(str, items))


def operands(ins, outs):
    groups = [(word, xs) for word, xs in (("ins", ins), ("outs", outs)) if xs]
    return " ".join(f"{word}({listed(xs)} : {listed(x.type for x in xs)})" for word, xs in groups)


def indexing_maps(count, accesses):
    loops = listed(f"d{i}" for i in range(count))
    maps = listed(f"affine_map<({loops}) -> ({listed(access)})>" for access in accesses)
    return f"indexing_maps = [{maps}]"


def result_like(p, init):
    return init._replace(name=p.name(), tame=False)


def block_arguments(p, tensors):
    scalars = [Scalar(p.name(), x.element, x.tame) for x in tensors]
    return scalars, listed(f"{x}: {x.type}" for x in scalars)


def end_region(p, values, closing="}", name="linalg"):
    p.lines += [f"{name}.yield {listed(values)} : {listed(x.type for x in values)}", closing]


def made_static(p, x):
    y = p.tensor(x.shape, x.element, x.tame, [False] * x.rank)
    p.lines.append(f"{y} = tensor.cast {x} : {x.type} to {y.type}")
    return y
