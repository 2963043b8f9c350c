"""Markdown with mathematics, as HTML that needs no network and no JavaScript."""

import base64
import html
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
import ziamath
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from lecturelib.markup import mathml

TEMPLATES = Path(__file__).with_name("templates")
ENVIRONMENT = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True)
MATHS_SIZE = 19  # pixels, to match 17-pixel text
MAX_FORMULA = 3000
SHORTEST_PIECE = 16  # characters of LaTeX
LATEX_TOKEN = re.compile(r"[_^][^{\\]|\\[A-Za-z]+|\\.|.")
OPENING, CLOSING = ("{", "(", r"\left", r"\begin"), ("}", ")", r"\right", r"\end")
# A browser would start a new line with the full stop after a formula of one image.
FORMULA_AND_PUNCTUATION = re.compile(
    r'<span class="maths"><img [^>]*><span class="spoken">(?:(?!</span>).)*</span></span>[.,;:?)]+'
)


class Renderer(IPythonRenderer):
    def block_html(self, html: str) -> str:
        # To embed images, nbconvert parses each block alone. That would close a <details> at once.
        is_plain = not self._escape and "<img" not in html.lower()
        return f"{html}\n" if is_plain else super().block_html(html)

    def inline_math(self, body: str) -> str:
        return formula(body, inline=True)

    def block_math(self, body: str) -> str:
        return f'<span class="equation">{formula(body, inline=False)}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")


def markdown(text: str, trusted: bool = True, **options: Any) -> str:
    """HTML in text that is not trusted is shown, not obeyed."""
    renderer = Renderer(escape=not trusted, allow_harmful_protocols=trusted, **options)
    rendered = MarkdownWithMath(renderer).render(text)
    return FORMULA_AND_PUNCTUATION.sub(r'<span class="unbroken">\g<0></span>', rendered)


@lru_cache(maxsize=4096)
def formula(latex: str, inline: bool) -> str:
    try:
        if len(latex) > MAX_FORMULA:
            raise ValueError("too long to typeset")
        latex = latex.replace("{aligned}", "{split}")  # the same, under a name that ziamath knows
        images = _wrapping(latex, inline)
        spoken = mathml(latex)
    except Exception:  # the renderer has no error type of its own
        return f'<code class="not-typeset">{html.escape(latex)}</code>'
    return f'<span class="maths">{images}<span class="spoken">{spoken}</span></span>'


def _image(latex: str, inline: bool) -> str:
    drawn = ziamath.Latex(latex, size=MATHS_SIZE, inline=inline)
    image, drop = base64.b64encode(drawn.svg().encode()).decode(), drawn.getyofst() - 1
    source = f"data:image/svg+xml;base64,{image}"
    return f'<img alt="" style="vertical-align:{drop:.1f}px" src="{source}">'


def _wrapping(latex: str, inline: bool) -> str:
    """On a phone, a long formula wraps at a wide space, or else after an operator."""
    groups = []
    for group in _cut_after(latex, [r"\qquad"], shortest=0):
        pieces = _cut_after(
            group.removesuffix(r"\qquad"), ["=", "+", "-", r"\quad"], SHORTEST_PIECE
        )
        groups.append("<wbr>".join(_image(f"{piece} {{}}", inline) for piece in pieces))
    return (
        groups[0]
        if len(groups) == 1
        else "".join(f'<span class="group">{x}</span>' for x in groups)
    )


def _cut_after(latex: str, operators: list[str], shortest: int) -> list[str]:
    """Only operators outside all brackets count."""
    pieces, start, depth = [], 0, 0
    for token in LATEX_TOKEN.finditer(latex):
        depth += (token[0] in OPENING) - (token[0] in CLOSING)
        if token[0] in operators and depth == 0 and token.start() - start > shortest:
            pieces.append(latex[start : token.end()])
            start = token.end()
    return [*pieces, latex[start:]] if latex[start:].strip() and depth == 0 else [latex]


def render(template: str, **values: Any) -> str:
    return ENVIRONMENT.get_template(template).render(markdown=markdown, **values)
