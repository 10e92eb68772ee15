"""Explain a TOML syntax error, with a hint for the mistakes that people usually make."""

import re

from ..value_types import BACKSLASH, DECIMAL_COMMA

_TEXT = re.compile(r""""(?:[^"\\]|\\.)*+"|'[^']*+'|(#.*)""")

# Hints that are chosen by the parser's message.
_MESSAGE_HINTS = (
    (r"Unescaped '\\'|Invalid hex value|Escaped character", BACKSLASH),
    ("Cannot (overwrite|declare|redefine|mutate)|Duplicate", "it is given twice; keep one"),
)
# Hints that are chosen by the line, once its comment and its quoted text are taken out.
_LINE_HINTS = (
    (r"^\s*(//|;)|\s//", "start a comment with #"),
    ("[“”„«»‘’]", 'use straight quotes, like "this"'),
    ("[\xa0\u202f]", "it has a no-break space; type a plain one"),
    (r"[−–—]\s*\d", "write a minus sign with a plain hyphen"),
    (r"\d\s*[°º]|=\s*[\d.]+\s*[NSEW]\b", "write degrees as one number, like 47.25 or -1.5"),
    (r"=\s*(True|False|TRUE|FALSE)\b", "write true or false in lower case"),
    (r"(?i)=\s*(yes|no|on|off)\s*($|[,}])", "write true or false"),
    (r"=\s*[-+]?\d+,\d+\s*($|[,}])", DECIMAL_COMMA),
    (r"[=\[,]\s*-?\.\d", "write a 0 before the point, like 0.5"),
    (r"=\s*-?0\d", "write the number with no 0 in front"),
    (r"\d\s*%", "write the number with no % sign"),
    (r"=\s*$", "give it a value"),
    (r"=\s*#", "put a colour in quotes"),
    (r"""^[^"]*(""[^"]*)*"[^"]*$""", "a quote is never closed"),
    (r'""\w', 'put text that holds an apostrophe in "double quotes", and a " in \'single\' ones'),
    (r'^[\w.\s"-]+:', "write key = value, with = and not a colon"),
    (r"^\s*\[[^,=]*([^\x00-\x7f]|\w \w)|^[^=]*([^\x00-\x7f]|\w \w)[^=]*=", "an id has only a-z, "
     "digits and hyphens; accents and spaces go in its `name`"),
    (r"[=\[,]\s*(?!true\b|false\b)\d*[^\W\d][^=]*?($|[,\]}])", "put text in quotes"),
    (r'""\s+[\w"]|[\]}]\s*[\[{]', "put a comma between the items"),
)  # fmt: skip


def _without_text(line: str) -> str:
    def blank(found: re.Match[str]) -> str:
        if not found[1]:
            return '""'
        return "#" if re.match(r"#[0-9a-fA-F]{6}\b", found[1]) else ""

    return _TEXT.sub(blank, line)


def syntax_fault(text: str, error: str) -> str:
    """Return the parser's message, the line that it stopped at, and a hint if one fits."""
    found = re.search(r"at line (\d+)", error)
    whole = text.split("\n")[int(found[1]) - 1] if found else text.rstrip().rpartition("\n")[2]
    line = whole.strip()[:400]
    hints = [words for slip, words in _MESSAGE_HINTS if re.match(slip, error)]
    hints += [words for slip, words in _LINE_HINTS if re.search(slip, _without_text(line))]
    return "; ".join([f"is not valid TOML: {error} in `{line[:120]}`", *hints[:1]])
