"""What a client sends, as one input of the fuzzer, and seeded damage to it.

An input is parts between NUL bytes. A part that starts with `{` is a body, which is framed; any other is sent as it is.
"""

import io
import json
import re
from contextlib import suppress

from xero_lsp.framing import framed, read_bodies

_LENGTH = re.compile(rb"(content-length:[ \t]*)(\d+)", re.IGNORECASE)
_NOISE = [b"", b"\r\n", b"\r\n\r\n", b"\n", b"\r", b" ", b"\xff", b"\xef\xbb\xbf", b"9", b"-", b'"', b"Content-Length:"]
_DEEP = {"<deep array>": b"[" * 900 + b"]" * 900, "<deep object>": b'{"a":' * 900 + b"0" + b"}" * 900}
_ODD_VALUES = [
    *[None, True, False, 0, 1, 2, 7, -1, 1.5, 2**31, 2**63, -(2**64), 10**400, 1e308, float("inf"), float("nan")],
    *["", " ", "1", "名😀", "\0", "\ud800", "\udc80", "{a}", "%s", "\r\n", "a" * 300, "a:b", [], {}, *_DEEP],
]
_WRAPPERS = [lambda value: [value], lambda value: [value, value], lambda value: {"a": value}]
_ENDINGS = ["\0", "\ud800", "\udc80", "%00", "%ff", "/", "/a.xe", ".xe", "/xero.project.toml", "a" * 300, "\n"]


def conversation(*messages):
    return b"\0".join(json.dumps(message).encode() for message in messages)


def stream_of(data, last_messages):
    """The bytes to send. Blank lines make up for a length that is too great, so the `last_messages` arrive whole."""
    for name, text in _DEEP.items():
        data = data.replace(json.dumps(name).encode(), text)
    parts = [framed(part) if part.startswith(b"{") else part for part in data.split(b"\0")]
    stream = _LENGTH.sub(lambda match: match[0] if len(match[2]) < 5 else match[1] + b"9999", b"".join(parts))
    return stream + b"\n" * 10_000 + b"".join(framed(json.dumps(one).encode()) for one in last_messages)


def objects_in(stream):
    """The messages of a stream that are JSON objects."""
    found = []
    for body in read_bodies(io.BytesIO(stream)):
        with suppress(ValueError, RecursionError):
            found.append(json.loads(body))
    return [one for one in found if isinstance(one, dict)]


def damaged(random, data, seeds):
    """Mostly one value of one message is wrong or missing; otherwise the order of the messages, or the framing."""
    parts = data.split(b"\0")
    at, other = random.randrange(len(parts)), random.choice(random.choice(seeds).split(b"\0"))
    part, chance = parts[at], random.random()
    if chance < 0.1:
        parts[at] = _with_noise(random, framed(part) if part.startswith(b"{") else part)
    elif chance < 0.3:
        parts[at : at + 1] = random.choice([[], [part, part], [other, part], [part, other]])
    else:
        with suppress(ValueError, RecursionError):
            parts[at] = json.dumps(_with_wrong_value(random, json.loads(part), json.loads(other))).encode()
    return b"\0".join(parts)


def _with_noise(random, part):
    start = random.randrange(random.choice([min(24, len(part)), len(part)]) + 1)
    return part[:start] + random.choice(_NOISE) + part[start + random.choice([0, 1, 2, 20, len(part)]) :]


def _with_wrong_value(random, message, other):
    holder, key = random.choice(_places([message]))
    value, (lender, lent) = holder[key], random.choice(_places([other]))
    change = random.randrange(8)
    if change == 0:
        del holder[key]
    elif change == 1:
        holder[key] = lender[lent]
    elif change == 2:
        holder[key] = random.choice(_WRAPPERS)(value)
    elif change == 3 and isinstance(value, str):
        holder[key] = value + random.choice(_ENDINGS)
    elif change == 3 and isinstance(value, int):
        holder[key] = value + random.randint(-3, 9)
    else:
        holder[key] = random.choice(_ODD_VALUES)
    return message


def _places(holder):
    """Each value within it, as its holder and key."""
    keys = holder if isinstance(holder, dict) else range(len(holder)) if isinstance(holder, list) else ()
    return [place for key in keys for place in [(holder, key), *_places(holder[key])]]
