"""What the examples in docstrings assume. pytest runs them with the other tests."""

import numpy as np
import pytest

import annlab as ann


@pytest.fixture(autouse=True)
def _docstring_examples(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("doctest_namespace").update(ann=ann, np=np)
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
