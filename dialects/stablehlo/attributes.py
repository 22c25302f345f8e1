"""The attributes of StableHLO: enumerations, records of axes, and convolution layouts."""

from typing import Any, NamedTuple

from xdsl.ir import (
    Attribute,
    Data,
    ParametrizedAttribute,
    SpacedOpaqueSyntaxAttribute,
    TypeAttribute,
)
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer

Axes = tuple[int, ...]


def parse_integers(parser: AttrParser) -> list[int]:
    return parser.parse_comma_separated_list(parser.Delimiter.SQUARE, parser.parse_integer)


class WordAttr(Data[str], SpacedOpaqueSyntaxAttribute):
    """`#stablehlo<precision HIGHEST>`"""

    words: tuple[str, ...]

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> str:
        position, word = parser.pos, parser.parse_identifier()
        if word not in cls.words:
            parser.raise_error(f"expected one of {', '.join(cls.words)}", position)
        return word

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(self.data)


class RecordAttr(Data[tuple[tuple[str, int | Axes], ...]]):
    """`#stablehlo.gather<offset_dims = [1], index_vector_dim = 1>`"""

    words: tuple[str, ...]

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> tuple[tuple[str, int | Axes], ...]:
        def field() -> tuple[str, int | Axes]:
            name = parser.parse_keyword_in(cls.words)
            parser.parse_punctuation("=")
            is_list = name != "index_vector_dim"
            return name, tuple(parse_integers(parser)) if is_list else parser.parse_integer()

        return tuple(parser.parse_comma_separated_list(parser.Delimiter.ANGLE, field))

    def print_parameter(self, printer: Printer) -> None:
        fields = (f"{name} = {v if isinstance(v, int) else list(v)}" for name, v in self.data)
        printer.print_string(f"<{', '.join(fields)}>")

    def lists(self) -> list[Axes]:
        """The lists of axes, in the order of `words`. One that is left out is empty."""
        given = [dict(self.data).get(name, ()) for name in self.words if name != "index_vector_dim"]
        return [axes for axes in given if isinstance(axes, tuple)]

    @property
    def index_vector_dim(self) -> int:
        return next((value for _, value in self.data if isinstance(value, int)), 0)


class VerbatimAttr(Data[str]):
    """An attribute that does not change what a program computes here, kept as its text."""

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> str:
        if parser.lexer.input.at(parser.pos) != "<":
            parser.raise_error("expected '<'")
        return parser._parse_dialect_symbol_body()

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(f"<{self.data}>")


class ConvLayout(NamedTuple):
    """Where a convolution's operand or result has its two named axes and its spatial ones."""

    outer: int
    """The batch axis, or the kernel's output features."""
    feature: int
    spatial: Axes


_LETTERS = ("bf", "oi", "bf")


@irdl_attr_definition
class ConvAttr(Data[tuple[ConvLayout, ...]]):
    """`#stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>`"""

    name = "stablehlo.conv"

    @staticmethod
    def parse_layouts(parser: AttrParser) -> tuple[ConvLayout, ...]:
        layouts = []
        for letters, separator in zip(_LETTERS, ("x", "->", ""), strict=True):
            position = parser.pos
            labels = parser.parse_comma_separated_list(
                parser.Delimiter.SQUARE,
                lambda: parser.parse_optional_identifier() or str(parser.parse_integer()),
            )
            wanted = [*letters, *map(str, range(len(labels) - 2))]
            if sorted(labels) != sorted(wanted):
                parser.raise_error(f"expected each of {', '.join(wanted)} once", position)
            outer, feature, *spatial = map(labels.index, wanted)
            layouts.append(ConvLayout(outer, feature, tuple(spatial)))
            if separator:
                parser.parse_characters(separator)
        return tuple(layouts)

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> tuple[ConvLayout, ...]:
        with parser.in_angle_brackets():
            return cls.parse_layouts(parser)

    def print_parameter(self, printer: Printer) -> None:
        words = []
        for letters, (outer, feature, spatial) in zip(_LETTERS, self.data, strict=True):
            labels = [*letters, *map(str, range(len(spatial)))]
            placed = sorted(zip((outer, feature, *spatial), labels, strict=True))
            words.append(", ".join(label for _, label in placed))
        printer.print_string("<[{}]x[{}]->[{}]>".format(*words))


@irdl_attr_definition
class TokenType(ParametrizedAttribute, TypeAttribute):
    """Orders side effects. It is read so that the ops which use it can be reported."""

    name = "stablehlo.token"


def _define(base: type[Attribute], dialect: str, **words: str) -> dict[str, Any]:
    return {
        name: irdl_attr_definition(
            type(
                name.title().replace("_", "") + "Attr",
                (base,),
                {"name": f"{dialect}.{name}", "words": tuple(text.split()), "__module__": __name__},
            )
        )
        for name, text in words.items()
    }


WORDS: dict[str, type[WordAttr]] = _define(
    WordAttr,
    "stablehlo",
    comparison_direction="EQ NE GE GT LE LT",
    comparison_type="NOTYPE FLOAT TOTALORDER SIGNED UNSIGNED",
    precision="DEFAULT HIGH HIGHEST",
    fft_type="FFT IFFT RFFT IRFFT",
    rng_algorithm="DEFAULT THREE_FRY PHILOX",
    rng_distribution="UNIFORM NORMAL",
    transpose="TRANSPOSE_INVALID NO_TRANSPOSE TRANSPOSE ADJOINT",
)

CHLO_WORDS: dict[str, type[WordAttr]] = _define(
    WordAttr,
    "chlo",
    **{name: " ".join(WORDS[name].words) for name in ("comparison_direction", "comparison_type")},
)

RECORDS: dict[str, type[RecordAttr]] = _define(
    RecordAttr,
    "stablehlo",
    dot="lhs_batching_dimensions rhs_batching_dimensions"
    " lhs_contracting_dimensions rhs_contracting_dimensions",
    gather="offset_dims collapsed_slice_dims operand_batching_dims"
    " start_indices_batching_dims start_index_map index_vector_dim",
    scatter="update_window_dims inserted_window_dims input_batching_dims"
    " scatter_indices_batching_dims scatter_dims_to_operand_dims index_vector_dim",
)

VERBATIM: dict[str, type[VerbatimAttr]] = (
    _define(VerbatimAttr, "stablehlo", dot_algorithm="", result_accuracy="", channel_handle="")
    | _define(VerbatimAttr, "stablehlo", output_operand_alias="", bounds="")
    | _define(VerbatimAttr, "sdy", mesh="", sharding="", sharding_per_value="", op_sharding_rule="")
)


@irdl_attr_definition
class FutureType(Data[tuple[Attribute, ...]], TypeAttribute):
    """`!stablehlo.future<tensor<4xf32>>`"""

    name = "stablehlo.future"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> tuple[Attribute, ...]:
        return tuple(parser.parse_comma_separated_list(parser.Delimiter.ANGLE, parser.parse_type))

    def print_parameter(self, printer: Printer) -> None:
        with printer.in_angle_brackets():
            printer.print_list(self.data, printer.print_attribute)
