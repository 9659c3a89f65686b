"""Gives a struct or enum the methods that it lacks to satisfy a trait, each with a body that is yet to be written."""

from collections.abc import Iterator

from xero_core.diagnostics.record import facts_of
from xero_core.sema.model.modules import Module
from xero_core.sema.model.problem_facts import UnmetTrait
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import NONE, EnumType, StructType
from xero_core.sema.semantics import unmet_methods
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.actions.stubs import stub_body, stub_methods
from xero_lsp.ide.shared.show.type_text import written_type


def add_trait_methods(site: Site) -> Iterator[Fix]:
    for unmet in facts_of(site.facts, UnmetTrait):
        type, trait = unmet.type, unmet.trait
        if isinstance(type, StructType | EnumType) and not type.symbol.module.is_library:
            home = type.symbol.module
            bodies = {
                _header(home, method, site.portable): _body(site, home, method) for method in unmet_methods(type, trait)
            }
            noun = "methods" if len(bodies) > 1 else "method"
            title = f"Add the missing {noun} of `{trait}` to `{type.symbol.name}`"
            yield Fix(title, [stub_methods(type.symbol, bodies)], home)


def _body(site: Site, home: Module, method: Signature) -> list[str]:
    result = None if method.result is NONE else written_type(home, method.result, site.portable)
    return stub_body(site, f"{method.name} is not written yet", result)


def _header(home: Module, method: Signature, portable: bool) -> str:
    types = [str(written_type(home, parameter, portable)) for parameter in method.parameters]
    types += [f"{written_type(home, method.variadic, portable)}..."] if method.variadic else []
    parameters = ", ".join(f"{name}: {type}" for name, type in zip(method.parameter_names, types, strict=True))
    return f"fn {method.name}({parameters})" + (
        "" if method.result is NONE else f" -> {written_type(home, method.result, portable)}"
    )
