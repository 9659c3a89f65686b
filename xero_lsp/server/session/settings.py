"""The user's settings. To add one, add a field here and a row to `docs/language-server.md`."""

from dataclasses import dataclass, field, fields, replace

SECTION = "xero"


@dataclass(frozen=True)
class Settings:
    portable: bool = field(default=False, metadata={"key": "lint.portable"})
    hints_variable_types: bool = field(default=True, metadata={"key": "inlayHints.variableTypes"})
    hints_type_arguments: bool = field(default=True, metadata={"key": "inlayHints.typeArguments"})
    hints_bare_types: bool = field(default=True, metadata={"key": "inlayHints.bareTypes"})
    hints_loop_variables: bool = field(default=True, metadata={"key": "inlayHints.loopVariableTypes"})
    hints_parameter_names: bool = field(default=True, metadata={"key": "inlayHints.parameterNames"})
    hints_conversions: bool = field(default=False, metadata={"key": "inlayHints.implicitConversions"})
    hints_run_results: bool = field(default=True, metadata={"key": "inlayHints.runResults"})
    hints_copies: bool = field(default=True, metadata={"key": "inlayHints.copies"})
    run_on_save: bool = field(default=False, metadata={"key": "runOnSave"})

    def overridden_by(self, values: object) -> "Settings":
        """These settings, changed by the JSON `values`, with or without the section. A wrong type is ignored."""
        given = _flattened(values)
        changes = {}
        for setting in fields(self):
            key = setting.metadata["key"]
            value = given.get(f"{SECTION}.{key}", given.get(key))
            if type(value) is type(setting.default):
                changes[setting.name] = value
        return replace(self, **changes)  # type: ignore[arg-type]


def concerns_xero(values: object) -> bool:
    """Whether the JSON has our section or one of our settings. Clients push those of other tools too."""
    keys = {setting.metadata["key"] for setting in fields(Settings)}
    return any(key in keys or key.partition(".")[0] == SECTION for key in _flattened(values))


def _flattened(values: object) -> dict[str, object]:
    """The JSON with dotted keys, so that `{"lint": {"portable": true}}` also has the key `lint.portable`."""
    flat: dict[str, object] = {}
    for key, value in values.items() if isinstance(values, dict) else ():
        flat[key] = value
        flat |= {f"{key}.{inner}": leaf for inner, leaf in _flattened(value).items()}
    return flat
