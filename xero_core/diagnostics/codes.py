"""The catalogue of diagnostic and run-time fault codes. Each has a page in `explanations/`."""

from enum import StrEnum


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Code(StrEnum):
    AMBIGUOUS_CALL = "ambiguous-call"
    ARGUMENT_COUNT = "argument-count"
    BORROW_ESCAPES = "borrow-escapes"
    CAPTURED_ASSIGNMENT = "captured-assignment"
    CONSTANT_CHANGED = "constant-changed"
    CONSTANT_OVERFLOW = "constant-overflow"
    DIVISION_BY_ZERO = "division-by-zero"
    DUPLICATE_NAME = "duplicate-name"
    EMPTY_RANGE = "empty-range"
    INCOMPLETE_TYPE = "incomplete-type"
    INVALID_ASSIGNMENT = "invalid-assignment"
    INVALID_CAST = "invalid-cast"
    INVALID_CHAR_LITERAL = "invalid-char-literal"
    INVALID_CHARACTER = "invalid-character"
    INVALID_ENCODING = "invalid-encoding"
    INVALID_ESCAPE = "invalid-escape"
    INVALID_FORMAT = "invalid-format"
    INVALID_MAIN = "invalid-main"
    INVALID_OPERANDS = "invalid-operands"
    INVALID_PROJECT = "invalid-project"
    INVALID_SPECIAL_METHOD = "invalid-special-method"
    LIMIT_EXCEEDED = "limit-exceeded"
    LITERAL_OUT_OF_RANGE = "literal-out-of-range"
    LOOP_VARIABLE_ASSIGNED = "loop-variable-assigned"
    LOST_CHANGE = "lost-change"
    MISPLACED_JUMP = "misplaced-jump"
    MISSING_INITIALIZER = "missing-initializer"
    MISSING_REFERENCE = "missing-reference"
    MISSING_RETURN = "missing-return"
    NO_EFFECT = "no-effect"
    NO_ENTRY_POINT = "no-entry-point"
    NO_MATCHING_OVERLOAD = "no-matching-overload"
    NON_EXHAUSTIVE_MATCH = "non-exhaustive-match"
    NONE_VALUE = "none-value"
    NOT_A_PLACE = "not-a-place"
    NOT_CALLABLE = "not-callable"
    NOT_CONSTANT = "not-constant"
    NOT_ITERABLE = "not-iterable"
    NOT_PORTABLE = "not-portable"
    RECURSIVE_CONSTANT = "recursive-constant"
    RECURSIVE_TYPE = "recursive-type"
    STATEMENT_IN_MODULE = "statement-in-module"
    SYNTAX = "syntax"
    TYPE_ARGUMENT_COUNT = "type-argument-count"
    TYPE_MISMATCH = "type-mismatch"
    UNCLOSED_COMMENT = "unclosed-comment"
    UNCLOSED_STRING = "unclosed-string"
    UNDEFINED_MEMBER = "undefined-member"
    UNDEFINED_NAME = "undefined-name"
    UNDEFINED_SYMBOL = "undefined-symbol"
    UNDEFINED_TYPE = "undefined-type"
    UNREACHABLE_CODE = "unreachable-code"
    UNSATISFIED_TRAIT = "unsatisfied-trait"
    UNUSED_DECLARATION = "unused-declaration"
    UNUSED_NAME = "unused-name"
    UNUSED_RESULT = "unused-result"

    @property
    def severity(self) -> Severity:
        return Severity.WARNING if self in _WARNINGS else Severity.ERROR


class Fault(StrEnum):
    ASSERTION_FAILED = "assertion-failed"
    CHANGED_WHILE_BORROWED = "changed-while-borrowed"
    DIVISION_BY_ZERO = "division-by-zero"
    INDEX_OUT_OF_RANGE = "index-out-of-range"
    INVALID_CHAR = "invalid-char"
    INVALID_TEXT = "invalid-text"
    LENGTH_OVERFLOW = "length-overflow"
    MISSING_KEY = "missing-key"
    OUT_OF_MEMORY = "out-of-memory"
    PANIC = "panic"
    SLICE_STEP = "slice-step"
    STACK_OVERFLOW = "stack-overflow"
    STALE_VIEW = "stale-view"
    UNHANDLED_ERROR = "unhandled-error"
    UNSET_FUNCTION = "unset-function"
    UNWRAP_ERROR = "unwrap-error"
    UNWRAP_NONE = "unwrap-none"
    ZERO_STEP = "zero-step"


_WARNINGS = {
    Code.CONSTANT_OVERFLOW,
    Code.EMPTY_RANGE,
    Code.LOOP_VARIABLE_ASSIGNED,
    Code.LOST_CHANGE,
    Code.NO_EFFECT,
    Code.NOT_PORTABLE,
    Code.UNCLOSED_COMMENT,
    Code.UNREACHABLE_CODE,
    Code.UNUSED_DECLARATION,
    Code.UNUSED_NAME,
    Code.UNUSED_RESULT,
}
