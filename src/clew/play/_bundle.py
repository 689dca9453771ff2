"""The player's modules as one script, since a page that is opened as a file can import nothing."""

import re
from pathlib import Path

# The modules keep to these two forms.
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:function|const|class) ([\w$]+))", re.MULTILINE)


def bundle(entries: list[Path]) -> tuple[str, list[str]]:
    """A script in which each module has its own scope, and the name that each entry has in it."""
    names: dict[Path, str] = {}
    parts = []

    def include(path: Path) -> str:
        if path not in names:
            source = _IMPORT.sub(
                lambda found: f"const {found[1]} = {include((path.parent / found[2]).resolve())};",
                path.read_text("utf-8"),
            )
            exports = ", ".join(_EXPORT.findall(source))
            names[path] = f"module{len(names)}"
            body = _EXPORT.sub("", source)
            parts.append(
                f"const {names[path]} = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();"
            )
        return names[path]

    entry_names = [include(path.resolve()) for path in entries]
    return "\n".join(parts), entry_names
