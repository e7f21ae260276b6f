"""The manual's table of the public API is the API."""

import ast
import re
from importlib import import_module
from pathlib import Path

import fonttag

ROOT = Path(__file__).parents[2]
SECTION = (ROOT / "docs/plugins.md").read_text("utf-8").partition("## The public API")[2]
DOCUMENTED = {
    (module, name)
    for module, names in re.findall(r"^\| `(fonttag[\w.]*)` \| (.*?) \|", SECTION, re.MULTILINE)
    for name in re.findall(r"`(\w+)`", names)
}


def test_every_documented_name_imports():
    assert [(m, name) for m, name in DOCUMENTED if not hasattr(import_module(m), name)] == []


def test_every_exported_name_is_documented():
    assert {name for module, name in DOCUMENTED if module == "fonttag"} == {
        *fonttag.__all__,
        "__version__",
    }


def test_the_built_in_plugins_import_only_documented_names():
    imported = {
        (node.module, alias.name)
        for plugin in (ROOT / "plugins").iterdir()
        for path in plugin.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("fonttag")
        if not node.module.startswith(plugin.name)
        for alias in node.names
    }
    assert imported - DOCUMENTED == {("fonttag", "training"), ("fonttag_fontmanager", "activation")}
