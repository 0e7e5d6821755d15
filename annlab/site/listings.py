"""The package's real source and docstrings, as Markdown."""

import ast
import doctest
import inspect
import pkgutil
import re
import textwrap
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

from annlab.site.sources import BookError


def source_listing(names: str) -> str:
    """Return the source of one or more objects, such as `annlab.Dense.forward`."""
    found = []
    for name in names.split():
        try:
            item = pkgutil.resolve_name(name)
            # ann.backprop is both a module and the function in it.
            is_module = isinstance(item, ModuleType)
            found.append(getattr(item, name.rpartition(".")[2]) if is_module else item)
        except (ImportError, AttributeError, ValueError) as error:
            raise BookError(f"annlab cannot find {name} ({error}).") from None
    code = "\n\n".join(without_examples(textwrap.dedent(inspect.getsource(f))) for f in found)
    places = ", ".join(f"`{f.__qualname__}`" for f in found)
    files = ", ".join(dict.fromkeys(f"`{f.__module__.replace('.', '/')}.py`" for f in found))
    return f"*{places} in {files}*\n\n```python\n{code}\n```"


def without_examples(source: str) -> str:
    """Cut each docstring down to its first line. The API reference has the rest."""
    lines = source.rstrip().split("\n")
    kinds = ast.FunctionDef | ast.ClassDef
    owners = [node for node in ast.walk(ast.parse(source)) if isinstance(node, kinds)]
    docstrings = [owner.body[0] for owner in owners if ast.get_docstring(owner)]
    for node in sorted(docstrings, key=lambda node: -node.lineno):
        if node.end_lineno != node.lineno:
            lines[node.lineno - 1 : node.end_lineno] = [lines[node.lineno - 1] + '"""']
    # These two are instructions to tools, and would only puzzle a reader.
    return re.sub(r"(?m)^@dataclass.*\n|  # fmt: skip", "", "\n".join(lines))


def api_reference(module_name: str) -> str:
    """Return an entry for each public name of a module."""
    prefix = "ann." if module_name == "annlab" else ""
    return "\n\n".join(
        entry(prefix + n, item) for n, item in public_items(import_module(module_name))
    )


def public_items(module: ModuleType) -> Iterator[tuple[str, Any]]:
    for name in module.__all__:
        item = getattr(module, name)
        if isinstance(item, ModuleType):
            yield from ((f"{name}.{inner}", value) for inner, value in public_items(item))
        elif callable(item):
            yield name, item


def entry(name: str, item: Any) -> str:
    call = textwrap.fill(
        name + signature(item),
        72,
        subsequent_indent="    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    place = f"*In `{item.__module__.replace('.', '/')}.py`.*"
    parts = [f"### {name}", f"```python\n{call}\n```", place, described(item)]
    if inspect.isclass(item):
        parts += [
            f"`.{method}{signature(function)}`: {described(function)}"
            for method, function in vars(item).items()
            if inspect.isfunction(function) and function.__doc__ and not method.startswith("_")
        ]
    return "\n\n".join(parts)


def signature(item: Any) -> str:
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(item).parameters.values()
        if parameter.name != "self"
    ]
    return re.sub(r"<class '(?:\w+\.)*(\w+)'>", r"\1", str(inspect.Signature(parameters)))


def described(item: Any) -> str:
    """Return a docstring as Markdown, with its examples, which come last, in a code block."""
    text = inspect.getdoc(item) or ""
    if not doctest.DocTestParser().get_examples(text):
        return text
    words, prompt, examples = text.partition(">>>")
    return f"{words}```pycon\n{prompt}{re.sub(r'  # doctest:.*', '', examples)}\n```"
