"""The manual's recipes run as they are written, and so does a model of tools/compare models."""

import pytest
from update.docs import ROOT, updated

pytest.importorskip("transformers")


def test_the_page_runs():
    page = ROOT / "docs" / "pytorch.md"
    assert updated(page, ["torch"]) == page.read_text(encoding="utf-8")


def test_an_encoder_serves_twenty_shapes_from_one_graph():
    from compare import models

    models.serve_encoder(layers=1)
