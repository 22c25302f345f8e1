"""The parser refuses these first, so only IR built in Python reaches the verifier's checks."""

import pytest
from xdsl.ir.affine import AffineMap
from xdsl.utils.exceptions import VerifyException

from fusec.dialects import tile
from fusec.dtypes import I32


def test_the_rank_is_limited():
    tile.IotaOp(0, [1] * 32, I32).verify_()
    with pytest.raises(VerifyException, match="the rank is above the limit of 32"):
        tile.IotaOp(0, [1] * 33, I32).verify_()


def test_a_map_divides_only_by_a_positive_number():
    source, map_ = tile.IotaOp(0, [4], I32).result, AffineMap.from_callable(lambda i: (i // -2,))
    with pytest.raises(VerifyException, match="the map may divide only by a positive number"):
        tile.ReindexOp(source, map_, [4]).verify_()
