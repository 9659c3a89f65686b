"""Formats text, checking on the way what must hold of every file."""

from xero_core.format import formatted_text, respacings, syntax_errors
from xero_core.source import Source
from xero_core.syntax.documentation import documentation, module_documentation
from xero_core.syntax.lexer import comments, lex
from xero_core.syntax.parser import parse
from xero_lsp.ide.shared.edit.edits import apply_edits


def parsed(text, builtins=False):
    return parse(Source("main.xe", text), builtins=builtins)


def formatted(text, builtins=False):
    """Also asserts that tokens and comments are kept, that the edits agree, and that a second pass changes nothing."""
    tree = parsed(text, builtins)
    assert syntax_errors(tree) == []
    result = formatted_text(tree)
    assert tokens_and_comments(result) == tokens_and_comments(text)
    assert apply_edits(tree.source, respacings(tree)).text == result
    assert formatted_text(parsed(result, builtins)) == result
    return result


def tokens_and_comments(text):
    tokens = lex(text)
    spans = sorted([*zip(tokens.starts, tokens.ends, strict=True), *comments(text)])
    pieces = [text[start:end].rstrip(" \t") for start, end in spans]
    # After a type, `&=` stands for two tokens, and is written so.
    return [part for piece in pieces for part in (piece if piece == "&=" else [piece])]


def all_documentation(text):
    """Of the module, and of each node, whether or not it declares anything."""
    tree = parsed(text)
    found = [module_documentation(tree)]
    for index, item in enumerate(tree.items[:-1]):
        pending = [item.node]
        while pending:
            node = pending.pop()
            found.append(documentation(item, node.start, is_first_item=index == 0))
            pending += node.children()
    return found
