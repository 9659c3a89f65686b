"""What `print` and a format string's hole write."""

from tests.generated.memory import Cell, Content, Sequence, Struct, Table, Variant
from xero_core.sema.constants.arithmetic import to_number
from xero_core.sema.model import types
from xero_core.sema.model.values import RangeValue
from xero_core.sema.resolve.members import field_type, fields_of, payload_types, special_methods, variants_of

_ESCAPES = {"\\": r"\\", "\n": r"\n", "\t": r"\t", "\r": r"\r", "\0": r"\0"}


class Printer:
    def __init__(self, call):
        self.call = call
        self.output = []
        self.is_debug_form = False

    def write(self, text):
        self.output.append(text.replace("\0", ""))

    def print(self, value, type):
        if isinstance(value, Content):
            self.print(value.cell.value, value.type) if value.type else self.write("none")
        elif method := special_methods(type).print:
            outer, self.is_debug_form = self.is_debug_form, False
            self.call(method, Cell(value), [])
            self.is_debug_form = outer
        elif isinstance(type, types.TupleType):
            self._print_list("(", value.cells, [("", part) for part in type.parts], ")")
        elif isinstance(type, types.StructType):
            labelled = [(f"{field.name} = ", field_type(field, type)) for field in fields_of(type)]
            opening, closing = ("{ ", " }") if labelled else ("{", "}")
            self._print_list(f"{type.symbol.name} {opening}", value.cells, labelled, closing)
        elif isinstance(value, Variant):
            variant = variants_of(type)[value.number]
            self.write(variant.full_name)
            if value.cells:
                self._print_list("(", value.cells, [("", one) for one in payload_types(variant, type)], ")")
        elif types.is_set(type):
            self._print_list("{", list(map(Cell, value.key_values)), [("", type.element)] * len(value.cells), "}")
        elif isinstance(value, Table):
            keys = [self.text_of(key, type.parts[0], self.is_debug_form) for key in value.copied_keys()]
            self._print_list("{", value.cells, [(f"{key}: ", type.parts[1]) for key in keys], "}")
        elif types.owning_type(type) is types.STRING:
            text = "".join(cell.value for cell in value.cells)
            self.write(_quoted(text, '"') if self.is_debug_form else text)
        elif isinstance(value, Sequence | Struct):
            self._print_list("[", value.cells, [("", type.element)] * len(value.cells), "]")
        elif self.is_debug_form and type is types.CHAR:
            self.write(_quoted(value, "'"))
        elif self.is_debug_form and isinstance(value, float):
            self.write(_shortest(value, type))
        else:
            self.write(_plain_text(value, type))

    def text_of(self, value, type, is_debug_form=False):
        outer = self.output, self.is_debug_form
        self.output, self.is_debug_form = [], is_debug_form
        try:
            self.print(value, type)
            return "".join(self.output)
        finally:
            self.output, self.is_debug_form = outer

    def formatted(self, value, type, specifier):
        if specifier is None:
            return self.text_of(value, type)
        layout = f"{specifier.fill or ''}{specifier.align or ''}{'0' * specifier.is_zero_padded}{specifier.width or ''}"
        is_debug_form = specifier.base == "?"
        if isinstance(type, types.IntegerType):
            return format(value, layout + ("" if is_debug_form else specifier.base or ""))
        if isinstance(type, types.FloatType) and is_debug_form:
            return format(float(_shortest(value, type)), layout)
        if isinstance(type, types.FloatType):
            decimals = 6 if specifier.precision is None else specifier.precision
            return format(value, f"{layout}.{decimals}{specifier.base or 'f'}")
        return format(self.text_of(value, type, is_debug_form), layout)

    def _print_list(self, opening, cells, labelled, closing):
        self.write(opening)
        for index, (cell, (label, type)) in enumerate(zip(cells, labelled, strict=True)):
            self.write(", " + label if index else label)
            self.print(cell.value, type)
        self.write(closing)


def _quoted(text, quote):
    escapes = {code: f"\\u{{{code:x}}}" for code in [*range(0x20), 0x7F]}
    return quote + text.translate(escapes | str.maketrans(_ESCAPES | {quote: f"\\{quote}"})) + quote


def _shortest(number, type):
    """The fewest digits that read back as that number of that type."""
    rounded = (float(f"{number:.{decimals}e}") for decimals in range(17))
    return repr(next((one for one in rounded if to_number(one, type) == number), number))


def _plain_text(value, type):
    if isinstance(type, types.EnumType):
        return variants_of(type)[value].full_name
    if isinstance(type, types.FunctionType):
        return type.full_name.removeprefix("fn")
    if isinstance(value, RangeValue):
        return (
            f"[{' : '.join(_plain_text(bound, type.element) for bound in value[:3])}{']' if value.is_closed else ')'}"
        )
    return f"{value:.6f}" if isinstance(value, float) else str(value).lower() if type is types.BOOL else str(value)
