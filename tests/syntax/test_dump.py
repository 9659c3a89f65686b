from tests.syntax.trees import parsed
from xero_core.source import Source
from xero_core.syntax.dump import dump_tokens, dump_tree


def test_tree():
    assert dump_tree(parsed('a;\nconst b: c& = f("é\\n", 1')).splitlines() == [
        "ExpressionStatement 1:1-1:3",
        '  expression: Name 1:1-1:2 text="a"',
        "VariableDeclaration 2:1-2:25 constant",
        '  name: Name 2:7-2:8 text="b"',
        "  type: TypeExpression 2:10-2:12 reference",
        '    path: Name 2:10-2:11 text="c"',
        "  initializer: ErrorExpression 2:15-2:25",
        "    parts[0]: Call 2:15-2:25 incomplete",
        '      callee: Name 2:15-2:16 text="f"',
        '      arguments[0]: StringLiteral 2:17-2:22 value="é\\n"',
        "      arguments[1]: ErrorExpression 2:24-2:25",
        "        parts[0]: IntegerLiteral 2:24-2:25 value=1",
    ]


def test_a_long_sum_has_short_lines():
    lines = dump_tree(parsed("1" + " + 1" * 10_000 + ";")).splitlines()
    assert len(lines) == 20_002
    assert max(map(len, lines)) < 150


def test_tokens():
    assert dump_tokens(Source("test.xe", "if x # note\r\n(1.5\x1b")).splitlines() == [
        "1:1-1:3 keyword if",
        "1:4-1:5 name x",
        "2:1-2:2 punctuation (",
        "2:2-2:5 float 1.5",
        "2:5-2:6 invalid \\x1b",
    ]
