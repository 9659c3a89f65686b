"""The `native fn`s of `builtins.xe`."""

from xero_core.sema.model.symbols import Function, TypeSymbol
from xero_core.workspace import Workspace
from xero_core.workspace.files import BUILTINS_PATH


def natives():
    symbols = list(Workspace().module(BUILTINS_PATH).names)
    symbols += [member for symbol in symbols if isinstance(symbol, TypeSymbol) for member in symbol.members]
    return [symbol for symbol in symbols if isinstance(symbol, Function) and symbol.is_native]
