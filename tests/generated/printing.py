"""What `print` and a format string's hole write."""

from tests.generated.memory import Cell, Content, Sequence, Struct, Table, Variant
from xero_core.sema.model import types
from xero_core.sema.model.values import RangeValue
from xero_core.sema.resolve.members import field_type, fields_of, payload_types, special_methods, variants_of


class Printer:
    def __init__(self, call):
        self.call = call
        self.output = []

    def write(self, text):
        self.output.append(text.replace("\0", ""))

    def print(self, value, type):
        if isinstance(value, Content):
            self.print(value.cell.value, value.type) if value.type else self.write("none")
        elif method := special_methods(type).print:
            self.call(method, Cell(value), [])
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
            labelled = [(f"{self.text_of(key, type.parts[0])}: ", type.parts[1]) for key in value.copied_keys()]
            self._print_list("{", value.cells, labelled, "}")
        elif types.owning_type(type) is types.STRING:
            self.write("".join(cell.value for cell in value.cells))
        elif isinstance(value, Sequence | Struct):
            self._print_list("[", value.cells, [("", type.element)] * len(value.cells), "]")
        else:
            self.write(_plain_text(value, type))

    def text_of(self, value, type):
        outer, self.output = self.output, []
        try:
            self.print(value, type)
            return "".join(self.output)
        finally:
            self.output = outer

    def formatted(self, value, type, specifier):
        if specifier is None:
            return self.text_of(value, type)
        layout = f"{specifier.fill or ''}{specifier.align or ''}{'0' * specifier.is_zero_padded}{specifier.width or ''}"
        if isinstance(type, types.IntegerType):
            return format(value, layout + (specifier.base or "d"))
        if isinstance(type, types.FloatType):
            return format(value, f"{layout}.{6 if specifier.precision is None else specifier.precision}f")
        return format(self.text_of(value, type), layout)

    def _print_list(self, opening, cells, labelled, closing):
        self.write(opening)
        for index, (cell, (label, type)) in enumerate(zip(cells, labelled, strict=True)):
            self.write(", " + label if index else label)
            self.print(cell.value, type)
        self.write(closing)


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
