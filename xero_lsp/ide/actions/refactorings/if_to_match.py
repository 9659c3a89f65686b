"""`if (n == 1) a(); elif (n == 2 || n == 3) b();` becomes `match (n) { 1 => a(); 2 | 3 => b(); _ => {} }`."""

from collections.abc import Iterator
from typing import NamedTuple

from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.model import typed, types
from xero_core.source import LINE_END
from xero_core.syntax import nodes
from xero_core.syntax.lexer import comments
from xero_lsp.ide.actions.action import Action, Kind, Proposal
from xero_lsp.ide.actions.decisions import decisions_in
from xero_lsp.ide.actions.refactorings.conditions import Test, same_subject, test_in
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.lines import indentation_at, indentation_step, on_new_lines, starts_line, unindented_lines
from xero_lsp.ide.shared.edit.parentheses import starts_with_braces

_Chain = typed.If | typed.Conditional


class _Arm(NamedTuple):
    test: Test | None
    """None for the `else`."""
    body: nodes.Node


def if_to_match(site: Site) -> Iterator[Proposal]:
    """For a chain without an `else`, proposes the arms alone, which may cover every value, and then a last `_`."""
    chain = _chain_at(site)
    if chain is None or not site.is_intact(chain.syntax):
        return
    arms = _arms_of(site, chain)
    tests = [arm.test for arm in arms if arm.test]
    is_worthwhile = len(tests) > 1 or (len(arms) > 1 and isinstance(tests[0].replaced[0], typed.Is))
    if not is_worthwhile or not _may_evaluate_once(site, chain, tests):
        return
    if site.portable and not all(map(_is_portable, arms)):
        return
    subject = tests[0].subject
    decisions = decisions_in([subject, *[node for test in tests for node in test.kept]])
    decisions.subtract(decisions_in([node for test in tests for node in test.replaced]))
    if isinstance(chain, typed.Conditional):
        decisions.update(decisions_in([typed.MatchValue(chain.syntax, chain.resolved_type, subject, ())]))
        decisions.subtract(decisions_in([typed.Conditional(chain.syntax, chain.resolved_type, (), subject)]))
    source, step = site.source, indentation_step(site.source)
    lines = _lines_of(site, chain, arms)
    for rest in [[], ["_ => {}"]] if arms[-1].test else [[]]:
        inside = [line and step + line for line in (*lines, *rest)]
        text = on_new_lines(source, [*inside, "}"], indentation_at(source, site.base + chain.syntax.start))
        edit = site.replacing(chain.syntax, f"match ({site.text_of(subject.syntax)}) {{{text}")
        yield Proposal(Action("Convert to `match`", Kind.REWRITE, [edit]), decisions)


def _chain_at(site: Site) -> _Chain | None:
    """The innermost one, if the site is not within one of its bodies."""
    chain = next((node for node in reversed(site.path) if isinstance(node, _Chain)), None)
    if chain is None or not site.is_written(chain):
        return None
    is_in_body = any(body.start <= site.start and site.end <= body.end for body in _bodies_of(chain))
    return None if is_in_body else chain


def _bodies_of(chain: _Chain) -> list[nodes.Node]:
    syntax = chain.syntax
    if isinstance(syntax, nodes.IfExpression):
        return [*[branch.value for branch in syntax.branches], syntax.otherwise]
    assert isinstance(syntax, nodes.If)
    return [*[branch.body for branch in syntax.branches], *filter(None, [syntax.otherwise])]


def _arms_of(site: Site, chain: _Chain) -> list[_Arm]:
    """Empty unless every condition tests one subject. An `else if` that tests it too goes on as an `elif` would."""
    tests = [test for branch in chain.branches if (test := test_in(site, branch.condition))]
    if len(tests) < len(chain.branches) or not all(same_subject(site, tests[0].subject, one.subject) for one in tests):
        return []
    bodies = _bodies_of(chain)
    arms = list(map(_Arm, [*tests, None], bodies))
    if isinstance(chain, typed.If) and chain.otherwise and isinstance(bodies[-1], nodes.If):
        inner = chain.otherwise.statements[0]
        further = _arms_of(site, inner) if isinstance(inner, typed.If) else []
        if further and further[0].test and same_subject(site, further[0].test.subject, tests[0].subject):
            return arms[:-1] + further
    return arms


def _may_evaluate_once(site: Site, chain: _Chain, tests: list[Test]) -> bool:
    """Whether the subject would be the same each time, and no value ends its life at another moment."""
    analysis, subject = EffectAnalysis(site.module), tests[0].subject
    finding = analysis.effects_of_finding(subject)
    between = analysis.effects(*[node for test in tests for node in (*test.kept, *test.guards)])
    if not finding.is_pure or finding.jumps or between.changes(finding.reads | analysis.locations(subject)):
        return False
    return isinstance(chain, typed.If) or not analysis.hooks.has_visible_temporaries(chain)


def _is_portable(arm: _Arm) -> bool:
    test = arm.test
    is_plain = test is None or (not test.guards and len(test.kept) == 1 and test.subject.resolved_type != types.STRING)
    return is_plain and isinstance(arm.body, nodes.Block)


def _lines_of(site: Site, chain: _Chain, arms: list[_Arm]) -> list[str]:
    """The arms. A comment from between two bodies stays at the end of its line, or goes above the later arm."""
    source, text, base = site.source, site.unit.item.value.text, site.base
    lines: list[str] = []
    previous_end = chain.syntax.start
    for test, body in arms:
        guard = test.guard_text(site) if test else ""
        head = f"{test.pattern if test else '_'}{f' if ({guard})' if guard else ''} => "
        for start, end in comments(text, previous_end, body.start):
            comment = unindented_lines(source, base + start, base + end)
            if lines and not text[previous_end:start].strip() and not starts_line(source, base + start):
                lines[-1:] = [f"{lines[-1]}  {comment[0]}", *comment[1:]]
            elif not (test and test.copies(start)):
                lines += comment
        first, *rest = unindented_lines(source, base + body.start, base + body.end)
        *heads, head = LINE_END.split(head)
        arm = [*heads, head + first, *rest]
        if isinstance(chain, typed.Conditional) and not isinstance(body, nodes.BlockExpression):
            if starts_with_braces(body):
                arm[len(heads)] = f"{head}({first}"
                arm[-1] += ")"
            arm[-1] += ";"
        lines += arm
        previous_end = body.end
    return lines
