"""The tests keep their helpers in `support/`, and import nothing from one another."""

import ast

from support.paths import TESTS

MODULES = sorted(TESTS.rglob("*.py"))


def is_test_module(name):
    return name.startswith("test_") or name == "conftest"


def imported_names(path):
    """Yield each part of every dotted name that a file imports."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module:
            yield from node.module.split(".")
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                yield from alias.name.split(".")


def test_no_test_and_no_helper_imports_a_test_module():
    test_modules = {path.stem for path in MODULES if is_test_module(path.stem)}
    imports = {path: test_modules.intersection(imported_names(path)) for path in MODULES}
    assert {path: names for path, names in imports.items() if names} == {}


def test_outside_support_there_are_only_tests_and_scripts():
    others = [
        path
        for path in MODULES
        if not (is_test_module(path.stem) or path.is_relative_to(TESTS / "support"))
    ]
    assert [path for path in others if "__main__" not in path.read_text("utf-8")] == []
