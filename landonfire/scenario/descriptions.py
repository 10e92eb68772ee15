"""What each table and key of a scenario means, read from the docstrings in the source.

Pydantic can do this, but parses a module again for each class in it, which takes most of a second.
"""

import ast
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path


@cache
def _docstrings(module: str) -> dict[str, dict[str, str]]:
    """By class, and then by key. The source is beside a module that is frozen or compiled."""
    beside = Path(sys.modules[module].__file__ or "")
    source = beside.with_name(f"{beside.name.partition('.')[0]}.py")
    found: dict[str, dict[str, str]] = {}
    for node in ast.parse(source.read_bytes()).body:
        if isinstance(node, ast.ClassDef):
            found[node.name] = words = {"": ast.get_docstring(node) or ""}
            for pair in pairwise(node.body):
                match pair:
                    case ast.AnnAssign(ast.Name(key)), ast.Expr(ast.Constant(str(text))):
                        words[key.rstrip("_")] = text
    return found


def descriptions(section: type) -> dict[str, str]:
    """Of each of its keys, the inherited ones too; and under `""`, of the whole."""
    words: dict[str, str] = {}
    for each in reversed(section.__mro__[:-1]):
        words |= _docstrings(each.__module__).get(each.__name__, {})
    return {"kind": words[""]} | words
