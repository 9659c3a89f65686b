"""Candidates that are keywords, and the snippets that write whole constructs."""

from collections.abc import Iterator, Mapping

from xero_core.sema.model.operator_names import BINARY_METHODS, COMPARISONS, INDEX_METHOD, PREFIX_METHODS
from xero_core.sema.model.types import BOOL
from xero_core.syntax import nodes
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request
from xero_lsp.ide.completion.expectation import Fit
from xero_lsp.ide.completion.slots import MATCHES, SlotKind
from xero_lsp.ide.shared.show.type_text import type_list

_BODY = " {\n\t$0\n}"
_FUNCTION = {"fn": "fn ${1:name}($2)" + _BODY}
_ANY_STATEMENT = {
    **_FUNCTION,
    "const": "const ${1:name}: ${2:i32} = $0;",
    "if": "if ($1)" + _BODY,
    "while": "while ($1)" + _BODY,
    "for": "for (${1:item} in $2)" + _BODY,
    "loop": "loop" + _BODY,
    "match": "match ($1)" + _BODY,
}
_TOP_LEVEL = {
    "use": "use $0",
    "struct": "struct ${1:name}" + _BODY,
    "enum": "enum ${1:name}" + _BODY,
    "trait": "trait ${1:name}" + _BODY,
    "type": "type ${1:name} = $0;",
    "macro": "macro ${1:name}($2)" + _BODY,
    "extern": "extern fn ${1:name}($2)$0;",
    "test": 'test "${1:name}"' + _BODY,
}
_BODILESS_FUNCTION = {"fn": "fn ${1:name}($2)$0;"}
_STATIC_FUNCTION = {"static": "static " + _FUNCTION["fn"]}
_IN_VALUE = {"fn": "fn ($1)" + _BODY, "if": "if ($1) $2 else $0", "match": "match ($1)" + _BODY, "loop": "loop" + _BODY}
# A line may end with `else`, where Enter would insert a template instead of starting the next line.
_AFTER_IF = {"elif": "elif ($1)" + _BODY, "else": ""}
_IN_LOOP = {"break": "break;", "continue": "continue;"}
_MAIN = {"main": "fn main()" + _BODY, "program": 'fn main() {\n\t${0:println("Hello, world!");}\n}'}
STATEMENT_SNIPPETS = {
    "fori": "for (${1:i} in ${2:0}..$3)" + _BODY,
    "forindex": "for (${1:i} in 0..${2:items}.len())" + _BODY,
    "readlines": "while (xero::io::read_line() is option::some(${1:line}))" + _BODY,
    "ifelse": "if (${1:condition}) {\n\t$2\n} else" + _BODY,
    "ifvalue": "${1:name} := if (${2:condition}) ${3:1} else ${0:0};",
    "ifsome": "if (${1:found} is option::some(${2:value}))" + _BODY,
    "matchelse": "match (${1:value}) {\n\t${2:0} => { $3 }\n\telse => { $0 }\n}",
    "matchoption": "match (${1:found}) {\n\toption::some(${2:value}) => { $3 }\n\toption::none => { $0 }\n}",
    "matchresult": "match (${1:tried}) {\n\tresult::ok(${2:value}) => { $3 }\n\tresult::error(${4:why}) => { $0 }\n}",
    "vararray": "${1:items}: array[=${2:i32}=] = [$0];",
    "varmap": "${1:table}: map[=${2:string}, ${3:i64}=];",
    "varfunction": "${1:name} := fn (${2:value}: ${3:i32}) -> ${4:i32} {\n\treturn ${0:value};\n};",
    "fngeneric": "fn ${1:name}[=${2:T}=](${3:value}: ${2:T})" + _BODY,
    "printformat": 'println(f"$1{${2:value}}$0");',
}


def keywords(request: Request) -> Iterator[Candidate]:
    slot, expectation = request.slot, request.expectation
    match slot.kind:
        case SlotKind.STATEMENT:
            yield from _offers(request, _statement_keywords(request), Distance.KEYWORD)
            if slot.around and isinstance(slot.around[-1], nodes.BlockExpression):
                yield from _truth_values(request)
            lacks_main = not slot.around and not request.module.names.find("main")
            yield from _offers(request, STATEMENT_SNIPPETS | (_MAIN if lacks_main else {}), Distance.SNIPPET)
        case SlotKind.VALUE:
            yield from _truth_values(request)
            starts_arm = bool(slot.around) and isinstance(slot.around[-1], nodes.ValueArm)
            may_jump = starts_arm and request.point.token(slot.lead).kind == "=>"
            yield from _offers(request, _IN_VALUE | (_jumps(request) if may_jump else {}), Distance.KEYWORD)
        case SlotKind.PATTERN:
            if not expectation.types or expectation.fit(BOOL) is Fit.EXACT:
                yield from _truth_values(request)
            is_arm = isinstance(slot.around[-1], MATCHES)
            yield from _offers(request, {"_": "", "else": ""} if is_arm else {"_": ""}, Distance.KEYWORD)
        case SlotKind.DECLARATION:
            is_trait = isinstance(owner := slot.around[-1], nodes.TypeDeclaration) and owner.is_trait
            yield from _offers(
                request, _BODILESS_FUNCTION if is_trait else _FUNCTION | _STATIC_FUNCTION, Distance.KEYWORD
            )
        case SlotKind.FUNCTION_KEYWORD:
            is_extern = request.point.previous.text == "extern"
            yield from _offers(request, _BODILESS_FUNCTION if is_extern else _FUNCTION, Distance.KEYWORD)
        case SlotKind.GUARD:
            yield from _offers(request, {"if": "if ($1)$0"}, Distance.KEYWORD)
        case SlotKind.IS:
            yield from _offers(request, {"is": "is $0"}, Distance.KEYWORD)
        case SlotKind.ELSE:
            yield from _offers(request, {"else": "", "elif": "elif ($1) $0"}, Distance.KEYWORD)
        case SlotKind.LOOP_IN:
            yield from _offers(request, {"in": "in $0"}, Distance.KEYWORD)


def special_methods(request: Request) -> Iterator[Candidate]:
    """The special methods to offer after `fn @` in a type, each with the shape that it must have."""
    owner = request.slot.around[0]
    if not request.prefix.startswith("@") or not isinstance(owner, nodes.TypeDeclaration) or owner.is_trait:
        return
    own = owner.name.text + type_list([parameter.text for parameter in owner.type_parameters])
    shapes = {
        **{name: f"(other: {own}) -> {'bool' if name in COMPARISONS else own}" for name in BINARY_METHODS.values()},
        **dict.fromkeys((*PREFIX_METHODS.values(), "@copy"), f"() -> {own}"),
        **dict.fromkeys(("@print", "@release"), "()"),
        INDEX_METHOD: "(${1:index}: ${2:i64}) -> $3",
        "@assign": "(${1:value}: $2)",
        "@cast": "() -> $1",
    }
    yield from _offers(request, {name: name + shape + _BODY for name, shape in shapes.items()}, Distance.SNIPPET)


def _statement_keywords(request: Request) -> dict[str, str]:
    found = _ANY_STATEMENT | ({} if request.slot.around else _TOP_LEVEL) | (_AFTER_IF if _follows_if(request) else {})
    return found | _jumps(request)


def _jumps(request: Request) -> dict[str, str]:
    """Those that have somewhere to go from the slot."""
    found: dict[str, str] = {}
    lead = request.point.token(request.slot.lead)
    for node in reversed(request.slot.around):
        match node:
            case nodes.While(condition=head) | nodes.For(subject=head) if lead.start < head.end:
                pass  # A jump there belongs to the loop around.
            case nodes.While() | nodes.For() | nodes.Loop():
                found = found or _IN_LOOP
            case nodes.LoopExpression():
                found = found or _IN_LOOP | {"break": "break $0;"}
            case nodes.Parameter() | nodes.FunctionLiteral(body=nodes.BaseExpression()):
                break
            case nodes.FunctionDeclaration() | nodes.FunctionLiteral() | nodes.TestDeclaration():
                return found | {"return": "return $0;" if node.header.result else "return;"}
            case nodes.MacroDeclaration():
                return (found or _IN_LOOP) | {"return": "return$0;"}
    return found


def _follows_if(request: Request) -> bool:
    point, slot = request.point, request.slot
    ended = point.nodes_around(slot.lead)[len(slot.around) :]
    end = point.token(slot.lead).end
    return any(isinstance(node, nodes.If) and node.branches[-1].end == end for node in ended)


def _truth_values(request: Request) -> Iterator[Candidate]:
    return (Candidate(word, Distance.KEYWORD, type=BOOL) for word in ("true", "false") if request.matches(word))


def _offers(request: Request, templates: Mapping[str, str], distance: Distance) -> Iterator[Candidate]:
    return (Candidate(word, distance, template=text) for word, text in templates.items() if request.matches(word))
