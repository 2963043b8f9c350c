"""From Markdown to PDF: Pandoc writes Typst markup, and a Typst template lays it out."""

import base64
import hashlib
import json
import re
import secrets
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import matplotlib

from ..lessons.files import write_all

TEMPLATES = Path(__file__).with_name("templates")
PICTURE = re.compile(r"data:image/(svg|png|jpeg)(?:\+xml)?;base64,([\w+/=]+)")

CODE_OR_FORMULA = re.compile(r"(?s)\\.|(`+).*?\1|(?P<formula>\$(?:\\.|[^$\\])*\$)")

# Where Pandoc translates a formula badly: what it writes, and what Typst needs.
CORRECTIONS = [
    (r"times\.circle", "times.o"),  # a symbol that Typst has renamed
    (r"#h\(0em\)", "thick"),  # LaTeX's \; is rounded down to nothing
    (r"#scale\(x: (\d+%), y: \1\)\[(\\.)\]", r"stretch(\2, size: #\1)"),  # \big( gets spaces
    (r"(?<=[ $])\\\|(?=[ $_^])", r'class("normal", \\|)'),  # and so do the bars of |x|
]


def require_tools() -> None:
    if not (find_spec("pypandoc") and find_spec("typst")):
        raise ValueError(
            "a PDF needs Pandoc and Typst. Install them with: pip install pypandoc-binary typst"
        )


def extract_pictures(markdown: str, prefix: str = "") -> tuple[str, dict[str, bytes]]:
    """Replace each embedded picture with the name of a file, and return those files too."""
    files = {}

    def extracted(match: re.Match[str]) -> str:
        content = base64.b64decode(match[2])
        name = f"{hashlib.sha256(content).hexdigest()[:16]}.{match[1]}"
        files[name] = content
        return prefix + name

    return PICTURE.sub(extracted, markdown), files


class Markdown(str):
    """Text in a template's data that is to be typeset. Any other text stays plain text."""


def pdf(template: str, data: Any, files: dict[str, bytes] | None = None) -> bytes:
    import pypandoc
    import typst

    texts = list(dict.fromkeys(_markdown_in(data)))
    separator = f"separator{secrets.token_hex(8)}"  # so that Pandoc starts only once
    joined, pictures = extract_pictures(f"\n\n{separator}\n\n".join(texts))
    reader = "gfm-raw_html-gfm_auto_identifiers-autolink_bare_uris-emoji+smart"
    markup = pypandoc.convert_text(joined, "typst", reader, ["--wrap=none"], verify_format=False)
    markup = CODE_OR_FORMULA.sub(_corrected, markup)
    converted = dict(zip(texts, markup.split(separator)))
    with tempfile.TemporaryDirectory() as name:
        sources = {path.name: path.read_bytes() for path in TEMPLATES.glob("*.typ")}
        sources["data.json"] = json.dumps(_replaced(data, converted)).encode()
        write_all(Path(name), sources | pictures | (files or {}))
        fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")  # for the text in pictures
        try:
            return bytes(typst.compile(str(Path(name, template)), font_paths=[str(fonts)]))
        except typst.TypstError as error:
            raise ValueError(f"Typst could not set the text: {error}") from None


def _corrected(match: re.Match[str]) -> str:
    text = match[0]
    if match["formula"]:
        for pattern, replacement in CORRECTIONS:
            text = re.sub(pattern, replacement, text)
    return text


def _markdown_in(data: Any) -> list[str]:
    if isinstance(data, dict | list):
        items = data.values() if isinstance(data, dict) else data
        return [text for item in items for text in _markdown_in(item)]
    return [data] if isinstance(data, Markdown) else []


def _replaced(data: Any, converted: dict[str, str]) -> Any:
    if isinstance(data, dict):
        return {key: _replaced(value, converted) for key, value in data.items()}
    if isinstance(data, list):
        return [_replaced(item, converted) for item in data]
    return converted[data].strip() if isinstance(data, Markdown) else data
