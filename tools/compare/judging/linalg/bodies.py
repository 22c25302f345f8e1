"""Random scalar code in `arith` and `math`, with nothing that MLIR leaves undefined."""

from typing import NamedTuple

FLOATS = ["f32", "f32", "f32", "f64", "f16", "bf16"]
INTEGERS = ["i32", "i32", "i64", "i16", "i8"]
NUMBERS = FLOATS + INTEGERS
TYPES = [*NUMBERS, "i1"]

_OF_FLOATS = ["addf", "subf", "mulf", "maximumf", "minimumf", "maxnumf", "minnumf"]
_OF_INTEGERS = ["addi", "subi", "muli", "andi", "ori", "xori", "maxsi", "minsi", "maxui", "minui"]
_DIVISIONS = ["divsi", "remsi", "floordivsi", "ceildivsi", "divui", "remui", "ceildivui"]
_ORDERS = ["lt", "le", "gt", "ge"]


def width(type):
    return int(type.lstrip("bfi"))


class Scalar(NamedTuple):
    name: str
    type: str
    tame: bool = False

    def __str__(self):
        return self.name


class Body:
    """Appends to `p.lines`. No float that it computes is finite and beyond 4."""

    def __init__(self, p, known):
        self.p, self.known = p, list(known)

    def emit(self, text, type, tame=False):
        self.p.lines.append(f"{(name := self.p.name())} = {text}")
        return Scalar(name, type, tame)

    def op(self, name, *operands):
        type, name = operands[-1].type, name if "." in name else f"arith.{name}"
        return self.emit(f"{name} {', '.join(map(str, operands))} : {type}", type)

    def constant(self, value, type):
        text = f"{float(value) if type in FLOATS else value} : {type}"
        return self.emit(f"arith.constant {text}", type, abs(value) <= 2)

    def cast(self, name, x, type):
        return self.emit(f"arith.{name} {x} : {x.type} to {type}", type, x.tame and name[-1] == "f")

    def compare(self, predicate, x, y):
        name = "cmpf" if x.type in FLOATS else "cmpi"
        return self.emit(f"arith.{name} {predicate}, {x}, {y} : {x.type}", "i1")

    def order(self, type):
        return self.p.choice("ou" if type in FLOATS else "su") + self.p.choice(_ORDERS)

    def clamped(self, x, low=-2):
        x = self.op("maximumf", x, self.constant(low, x.type))
        return self.op("minimumf", x, self.constant(2, x.type))._replace(tame=True)

    def tamed(self, x):
        return x if x.tame or x.type not in FLOATS else self.clamped(x)

    def converted(self, x, type):
        p = self.p
        if x.type == "index":
            x = self.cast(p.choice(["index_cast", "index_castui"]), x, p.choice(INTEGERS))
        if x.type == type:
            return x
        if x.type in FLOATS and type in FLOATS:
            x = x if "f32" in (x.type, type) else self.converted(x, "f32")
            return self.cast(
                "extf" if width(type) > width(x.type) else "truncf", self.tamed(x), type
            )
        if type in FLOATS:
            return self.clamped(self.cast(p.choice(["sitofp", "uitofp"]), x, type))
        if x.type not in FLOATS:
            widens = width(type) > width(x.type)
            return self.cast(p.choice(["extsi", "extui"]) if widens else "trunci", x, type)
        if type == "i1":
            return self.compare("une", x, self.constant(0, x.type))
        name, low = p.choice([("fptosi", -2), ("fptoui", 0)])
        x = self.op("select", self.compare("ord", x, x), x, self.constant(1, x.type))
        return self.cast(name, self.clamped(x, low), type)

    def leaf(self, type):
        p, alike = self.p, [x for x in self.known if x.type == type]
        if not self.known or p.chance(0.12):
            return self.constant(p.randint(0, 1) if type == "i1" else p.randint(-2, 2), type)
        return self.tamed(
            self.converted(p.choice(alike if alike and p.chance(0.7) else self.known), type)
        )

    def value(self, type, depth=2):
        p = self.p
        if depth == 0 or p.chance(0.15):
            return self.leaf(type)
        if type == "i1" and p.chance(0.7):
            return self._test(depth)
        x, y = (self.tamed(self.value(type, p.randrange(depth))) for _ in range(2))
        if p.chance(0.15):
            condition = self._test(depth)
            if p.chance(0.7):
                return self.op("select", condition, x, y)
            arms = f"{{ scf.yield {x} : {type} }} else {{ scf.yield {y} : {type} }}"
            return self.emit(f"scf.if {condition} -> ({type}) {arms}", type)
        if type not in FLOATS:
            return self._integer(x, y)
        name = p.choice([*_OF_FLOATS, "negf", "math.absf"])
        return self.op(name, x, y) if name in _OF_FLOATS else self.op(name, x)

    def _test(self, depth):
        p = self.p
        type = p.choice([x.type for x in self.known if x.type != "index"] + [p.choice(TYPES)])
        x, y = self.value(type, depth - 1), self.leaf(type)
        others = ["oeq", "ueq", "one", "une", "ord", "uno"] if type in FLOATS else ["eq", "ne"]
        return self.compare(self.order(type) if p.chance(0.6) else p.choice(others), x, y)

    def _integer(self, x, y):
        p, type = self.p, x.type
        match (
            "plain"
            if type == "i1"
            else p.choice(["plain"] * 3 + ["divide", "shift", "bits", "wide"])
        ):
            case "divide":
                # Neither 0 nor -1, and the dividend is not the lowest, which IREE negates.
                y = self.op(
                    "ori", self.op("andi", y, self.constant(-5, type)), self.constant(1, type)
                )
                x = self.op("maxsi", x, self.constant(1 - 2 ** (width(type) - 1), type))
                return self.op(p.choice(_DIVISIONS), x, y)
            case "shift":
                y = self.op("andi", y, self.constant(width(type) - 1, type))
                return self.op(p.choice(["shli", "shrsi", "shrui"]), x, y)
            case "bits":
                return self.op("math." + p.choice(["ctlz", "cttz", "ctpop", "absi"]), x)
            case "wide":
                kind, name = p.choice(["mulsi", "mului", "addui"]), p.name()
                high = "i1" if kind == "addui" else type
                types = f"{type}, i1" if kind == "addui" else type
                p.lines.append(f"{name}:2 = arith.{kind}_extended {x}, {y} : {types}")
                return self.converted(Scalar(f"{name}#1", high), type)
        return self.op(p.choice(_OF_INTEGERS), x, y)

    def update(self, acc, trips):
        """The next value of an accumulator: by a combiner, an idiom or any recurrence."""
        p, type = self.p, acc.type
        match p.choice(["combine"] * 5 + ["product", "product", "extreme", "last", "first", "any"]):
            case "combine":
                names = _OF_FLOATS if type in FLOATS else _OF_INTEGERS
                name, x = p.choice([n for n in names if n != "mulf" or trips]), self.value(type)
                new = self.op(name, *p.shuffled([acc, self.tamed(x) if name == "mulf" else x]))
            case "product":
                kind = "f" if type in FLOATS else "i"
                product = self.op(f"mul{kind}", self.leaf(type), self.leaf(type))
                new = self.op(f"add{kind}", *p.shuffled([acc, product]))
            case "extreme":
                x = self.value(type, 1)
                new = self._contest(x, acc)(x, acc)
            case "last":
                new = self.value(type)
            case "first" if type in INTEGERS:
                is_unset = self.compare("eq", acc, self.constant(p.randint(-1, 1), type))
                found = self.op("select", self.value("i1"), self.leaf(type), acc)
                new = self.op("select", is_unset, found, acc)
            case _:
                new = Body(p, [*self.known, *[acc._replace(tame=False)] * 3]).value(type)
        if p.chance(0.25):
            return self.op("select", self.value("i1"), *p.shuffled([new, acc]))
        return new

    def search(self, best, prize):
        """The next values of an extreme and of what is taken where it is found."""
        p, x, type = self.p, self.leaf(best.type), best.type
        indices = [y for y in self.known if y.type == "index"]
        taken = self.converted(p.choice(indices), prize.type) if indices else self.leaf(prize.type)
        choose = self._contest(x, best)
        if p.chance(0.5):
            leader = (choose if p.chance(0.7) else self._contest(x, best))(x, best)
        else:
            names = _OF_FLOATS[5 if p.has_specials else 3 :] if type in FLOATS else _OF_INTEGERS[6:]
            leader = self.op(p.choice(names), x, best)
        return [leader, choose(taken, prize)]

    def _contest(self, x, best):
        """Chooses between a new value and an old one, as `x` beats `best` or not.

        A NaN never wins, since what follows would depend on the order of the reduction.
        """
        predicate, is_swapped = self.order(x.type), self.p.chance(0.5)
        if x.type in FLOATS and self.p.has_specials:
            predicate = "ou"[is_swapped] + predicate[1:]
        test = self.compare(predicate, *self.p.shuffled([x, best]))
        return lambda new, old: self.op("select", test, *((old, new) if is_swapped else (new, old)))
