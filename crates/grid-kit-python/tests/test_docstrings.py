"""The examples in the docstrings and the manual run."""

import doctest
import importlib
import pkgutil
from pathlib import Path

import grid_kit


def test_every_example_prints_what_it_says():
    names = [it.name for it in pkgutil.walk_packages(grid_kit.__path__, "grid_kit.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 0


def test_every_function_has_an_example():
    modules = [grid_kit, grid_kit.measure, grid_kit.ndimage]
    public = [getattr(module, name) for module in modules for name in module.__all__]
    functions = [it for it in public if callable(it) and not isinstance(it, type)]
    assert [it.__name__ for it in functions if ">>>" not in it.__doc__] == []


def test_the_manual_prints_what_it_says(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[3])
    result = doctest.testfile("docs/python.md", module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0
