"""Ways for a test to look at a tree."""

from xero_core.diagnostics.record import Diagnostic
from xero_core.source import Source
from xero_core.syntax import nodes
from xero_core.syntax.parser import parse
from xero_core.syntax.reference import parse_by_grammar
from xero_core.syntax.walk import field_names, is_same_tree


def parsed(text, builtins=False):
    return parse(Source("test.xe", text), builtins=builtins)


def diagnostics(tree):
    placed = zip(tree.items, tree.starts, strict=True)
    return [problem.placed(tree.source, start) for item, start in placed for problem in item.problems]


def errors(tree):
    return [diagnostic for diagnostic in diagnostics(tree) if diagnostic.is_error]


def outline(text, builtins=False):
    """The tree on one line, without spans. `?` is an absent name, and `~` marks a node that is not complete."""
    return " ".join(_outline(item.node) for item in parsed(text, builtins).items[:-1])


def _outline(node):
    if isinstance(node, nodes.Name):
        return node.text or "?"
    if isinstance(node, nodes.IntegerLiteral | nodes.FloatLiteral | nodes.BoolLiteral):
        return repr(node.value)
    if isinstance(node, nodes.ExpressionStatement):
        return _outline(node.expression)
    words = [_outline(child) for child in node.children()]
    words[:0] = [node.operator] if "operator" in field_names(node) else []
    mark = "" if getattr(node, "complete", True) else "~"
    if type(node) is nodes.TypeExpression and not node.arguments:
        return words[0] + "&" * node.is_reference + mark
    mark += "&" * getattr(node, "is_reference", False) * isinstance(node, nodes.FunctionTypeExpression)
    return f"{type(node).__name__}{mark}({' '.join(words)})"


def assert_same_items(tree, expected):
    text = expected.source.text
    assert tree.starts == expected.starts, text
    for item, expected_item in zip(tree.items, expected.items, strict=True):
        assert item.text == expected_item.text, text
        assert is_same_tree(item.node, expected_item.node), item.text


def assert_well_formed(tree):
    """The items make up the text, every node lies within its parent, and a broken one has a problem."""
    assert "".join(item.text for item in tree.items) == tree.source.text
    assert [item.node is None for item in tree.items] == [False] * (len(tree.items) - 1) + [True]
    for item, start in zip(tree.items, tree.starts, strict=True):
        assert tree.source.text.startswith(item.text, start)
        assert all(0 <= problem.start <= problem.end <= len(tree.source.text) - start for problem in item.problems)
        pending = [(item.node, 0, len(item.text))] if item.node else []
        while pending:
            node, low, high = pending.pop()
            assert low <= node.start <= node.end <= high, (type(node), item.text)
            assert item.problems or not _is_broken(node), item.text
            pending += [(child, node.start, node.end) for child in node.children()]


def _is_broken(node):
    is_error = isinstance(node, nodes.ErrorExpression | nodes.ErrorStatement)
    return is_error or not getattr(node, "complete", True) or (isinstance(node, nodes.Name) and not node.text)


def assert_parsers_agree(text, builtins=False):
    """Gives whether they accept the text."""
    tree = parsed(text, builtins)
    assert_well_formed(tree)
    reference = parse_by_grammar(tree.source, builtins=builtins)
    is_accepted = not isinstance(reference, Diagnostic)
    assert is_accepted == (not errors(tree)), text
    if is_accepted:
        assert_same_items(tree, reference)
    return is_accepted
