import ast
from pathlib import Path

import graphrec


def test_the_server_and_the_command_line_only_pass_the_engine_on():
    """They may give `graph.engine` to graphrec.accounts and graphrec.backup. import-linter checks their imports."""
    package, uses = Path(graphrec.__file__).parent, []
    for path in [*package.glob("server/**/*.py"), *package.glob("cli/**/*.py")]:
        for parent in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            for node in ast.iter_child_nodes(parent):
                if isinstance(node, ast.Attribute) and node.attr in ("engine", "_engine", "_database"):
                    uses.append((path.name, node.lineno, isinstance(parent, ast.Call) and node.attr == "engine"))
    assert uses
    assert [use for use in uses if not use[-1]] == []
