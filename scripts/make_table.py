"""Write the table of kinds for the workbench's page, so that the server need import no puzzle."""

import json
from pathlib import Path

from clew.kinds import KINDS

TARGET = Path(__file__).parent.parent / "src/clew/web/static/scripts/shared/table.js"
MODULE = """\
// For each kind of puzzle, the form that asks for new ones. scripts/make_table.py writes this file.

/** @type {{Record<string, any>}} */
export const FORMS = {{
{forms}
}};
export const PUZZLES = Object.keys(FORMS);
"""


def _stated(values: dict[str, object]) -> str:
    values = {key: value() if callable(value) else value for key, value in values.items()}
    stated = {key: value for key, value in values.items() if value not in (None, {})}
    return json.dumps(stated, ensure_ascii=False)


def module() -> str:
    lines = []
    for name, kind in KINDS.items():
        form = kind.form
        lines += [f"  {json.dumps(name)}: {{", f"    name: {json.dumps(form.name)},"]
        lines += [f"    seconds: {form.seconds},", "    fields: {"]
        lines += [f"      {key}: {_stated(field._asdict())}," for key, field in form.fields.items()]
        lines += ["    },", "    combinations: ["]
        lines += [f"      {json.dumps(row)}," for row in form.combinations]
        lines += ["    ],", "  },"]
    return MODULE.format(forms="\n".join(lines))


if __name__ == "__main__":
    TARGET.write_text(module(), "utf-8")
