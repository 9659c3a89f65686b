"""The facts that diagnostics carry, which must follow edits elsewhere in the file as their messages do."""

import pytest

from xero_core.diagnostics.record import MissingSemicolon, facts_of
from xero_core.sema.model.problem_facts import Mismatch, MissingArms, UnmetTrait
from xero_core.sema.resolve.suggestions import UnknownName
from xero_core.source import Source
from xero_core.workspace import Workspace


def fact_after_each_edit(kind, use, *declarations):
    workspace = Workspace()
    for declaration in declarations:
        workspace.open(Source("a", f"{declaration}\n{use}"))
        (diagnostic,) = workspace.check("a")["a"]
        (fact,) = facts_of(diagnostic.facts, kind)
        yield fact


def test_a_mismatch_has_both_types():
    facts = fact_after_each_edit(Mismatch, "fn f() { _a: t = 1.5; }", "type t = i32;", "type t = i64;")
    assert [(str(fact.expected), str(fact.found)) for fact in facts] == [("i32", "f64"), ("i64", "f64")]


def test_a_match_has_its_missing_arms():
    use = "fn f(x: e) { match (x) { e::a => {} } }"
    facts = fact_after_each_edit(MissingArms, use, "enum e { a; b; }", "enum e { a; b; c(i32); }")
    assert [fact.patterns for fact in facts] == [("e::b",), ("e::b", "e::c(_)")]


def test_an_unmet_trait_has_the_type_and_the_trait():
    use = "struct a {} struct b {} trait t { fn m(); }\nfn f(x: given) { _v: t = x; }"
    facts = fact_after_each_edit(UnmetTrait, use, "type given = a;", "type given = b;")
    assert [(str(fact.type), str(fact.trait)) for fact in facts] == [("a", "t"), ("b", "t")]


def test_an_unknown_name_has_the_present_names():
    facts = fact_after_each_edit(UnknownName, "fn f() { cont(); }", "fn count() {}", "fn cost() {}")
    known = [{*fact.choices.nearby(), *fact.choices.remote()} & {"count", "cost"} for fact in facts]
    assert known == [{"count"}, {"cost"}]


@pytest.mark.parametrize(
    ("text", "lacks_semicolon"),
    [("println(1)", True), ("fn f() { return\n}", True), ("extern fn f()", True), ("println(1", False), ("1 +", False)],
)
def test_a_syntax_error_says_whether_a_semicolon_could_stand_there(text, lacks_semicolon):
    workspace = Workspace()
    workspace.open(Source("a", text))
    (diagnostic,) = workspace.check("a")["a"]
    assert bool(facts_of(diagnostic.facts, MissingSemicolon)) == lacks_semicolon
