"""A chapter's Markdown, cut into the blocks that templates/book.typ knows."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from ..publishing.chapters import Chapter
from ..publishing.glossary import Glossary, Term
from .typesetting import Markdown

Block = dict[str, Any]

# Code comes first, so that nothing inside it is taken for a heading.
STRUCTURE = re.compile(
    r"(?ms)^```.*?^```"
    r"|^(?P<level>#{1,6}) +(?P<heading>[^\n]+)"
    r"|<details>\s*<summary>(?P<summary>.*?)</summary>(?P<folded>.*?)</details>"
    r"|^(?=> \*\*(?P<result>Result \w+\.\d+))"
)
NOT_WORDS = re.compile(r"(?s)(```.*?```|`[^`]*`|\$\$.*?\$\$|\$[^$]*\$|!?\[[^\]]*\]\([^)]*\)|\*\*)")
IMAGE = re.compile(r"(!\[[^\]]*\])\(([^)\s]+)[^)]*\)")
# These two characters, from Unicode's private area, enclose the number of a term for the index.
MARK = "\ue000{}\ue001"


def numbered(title: str) -> tuple[str, str]:
    """The title "2. Curves" gives "2" and "Curves". "Appendix A. Points" gives "A" and "Points"."""
    match = re.fullmatch(r"(?:Appendix (?=[A-Z]\W))?(\d+|[A-Z])[.:] (.+)", title)
    return (match[1], match[2]) if match else ("", title)


class Text:
    def __init__(self, chapter: Chapter, glossary: Glossary) -> None:
        self._chapter, self._glossary = chapter, glossary
        self._labels = set[str]()
        self._indexed = set[Term]()

    def blocks(self, markdown: str, attachments: dict[str, Any]) -> Iterator[Block]:
        """The blocks of one cell. A worked example ends where its cell does."""
        markdown = re.sub(r'(?s)<!--.*?-->|<span class="screen-only">.*?</span>', "", markdown)
        markdown = IMAGE.sub(lambda match: self._embedded(match, attachments), markdown)
        start, kind = 0, "text"
        for match in STRUCTURE.finditer(markdown):
            if not match.lastgroup:
                continue
            yield from self._text(kind, markdown[start : match.start()])
            start = match.end()
            if match["result"]:
                yield {"kind": "anchor", "label": self._once(match["result"])}
            elif match["summary"]:
                title = match["summary"].replace("Show the answer", "Answer")
                yield from self._text("aside", f"*{title}.* {match['folded'].strip()}")
            elif match["heading"] != self._chapter.title:
                example = re.match(r"Worked example \w+\.\d+", match["heading"])
                kind = "example" if example else "text"
                anchor = f"{self._chapter.path.name}#{match['heading'].replace(' ', '-')}"
                yield {
                    "kind": "heading",
                    "level": 3 if example else max(len(match["level"]), 2),
                    "text": Markdown(match["heading"]),
                    "label": self._once(example[0] if example else anchor),
                }
        yield from self._text(kind, markdown[start:])

    def _text(self, kind: str, markdown: str) -> Iterator[Block]:
        if markdown.strip():
            yield {"kind": kind, "text": Markdown(self._with_index_marks(markdown.strip()))}

    def _once(self, label: str) -> str:
        """A label must be unique, so a repeated heading gets none."""
        is_new = label not in self._labels
        self._labels.add(label)
        return label if is_new else ""

    def _with_index_marks(self, markdown: str) -> str:
        """Mark each term where it is in bold, and where the chapter first uses it."""
        pieces, is_bold = NOT_WORDS.split(markdown), False
        for index, piece in enumerate(pieces):
            is_bold ^= piece == "**"
            is_stressed = is_bold and not piece.endswith("?")  # a lesson's question is all bold
            found = [] if index % 2 else list(self._glossary.found_in(piece, is_stressed))
            for match, term in reversed(found):
                if is_stressed or term not in self._indexed:
                    self._indexed.add(term)
                    mark = MARK.format(
                        f"{self._glossary.terms.index(term)}{'b' if is_stressed else ''}"
                    )
                    piece = piece[: match.end()] + mark + piece[match.end() :]
            pieces[index] = piece
        return "".join(pieces)

    def _embedded(self, image: re.Match[str], attachments: dict[str, Any]) -> str:
        """An image that is attached, or is in the course's folder. Any other becomes its text."""
        name, folder = unquote(image[2]), self._chapter.path.parent
        if name.startswith("data:"):
            return image[0]
        if attached := attachments.get(name.removeprefix("attachment:")):
            kind, content = next(iter(attached.items()))
        elif (folder / name).is_file():
            kind = mimetypes.guess_type(name)[0]
            content = base64.b64encode((folder / name).read_bytes()).decode()
        else:
            kind = ""
        if kind not in ("image/png", "image/jpeg", "image/svg+xml"):
            return image[1][2:-1]
        return f"{image[1]}(data:{kind};base64,{''.join(content.split())})"
