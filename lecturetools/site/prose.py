"""The text of one page as HTML, with working links and with definitions of its terms."""

from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup

from .. import pages
from ..publishing.glossary import Glossary, Term

NO_TERMS_IN = ["a", "code", "pre", "math", "summary", "button", "h1", "h2", "h3", "h4", "table"]


class Prose:
    """`notebooks` names the course's files, and `folder` is where they are."""

    def __init__(self, notebooks: Collection[str], glossary: Glossary, folder: Path) -> None:
        self._notebooks, self._glossary, self._folder = notebooks, glossary, folder
        self.sections: list[tuple[str, str]] = []  # the id and the text of each so far
        self.definitions: dict[Term, str] = {}  # as HTML, for the terms that the text has used

    def __call__(self, markdown: str, attachments: Any = None) -> str:
        soup = self._linked(markdown, attachments)
        for anchor in soup("a", class_="anchor-link"):
            anchor.decompose()
        self.sections += [(str(h["id"]), h.get_text()) for h in soup("h2", id=True)]
        for bold in soup("strong"):  # so that a search finds a term's definition first
            if any(self._glossary.found_in(bold.get_text(), is_bold=True)):
                bold["data-pagefind-weight"] = "10"
        for formula in soup(class_="maths"):  # a search result shows this in the formula's place
            formula.insert(0, soup.new_tag("span", hidden="", string="…"))
        for text in soup.find_all(string=True):
            if not text.find_parent(NO_TERMS_IN) and text.find_parent(["p", "li"]):
                self._mark_terms(soup, text)
        return str(soup)

    def _linked(self, markdown: str, attachments: Any = None) -> BeautifulSoup:
        """A link to a notebook leads to its page. One to a file that is left out becomes text."""
        options = {"attachments": attachments, "embed_images": True, "path": str(self._folder)}
        soup = BeautifulSoup(pages.markdown(markdown, **options), "html.parser")
        for link in soup("a", href=True):
            address = urlsplit(str(link["href"]))
            name = unquote(address.path).removeprefix("./")
            if address.scheme or address.netloc or not name or name.startswith("/"):
                continue
            if name in self._notebooks:
                link["href"] = address._replace(path=page_of(name)).geturl()
            elif name.endswith(".ipynb") or not self._is_published(name):
                link.unwrap()
        return soup

    def _is_published(self, name: str) -> bool:
        """A lecturer may put other files beside the pages, but we know what data/ holds."""
        return not name.startswith("data/") or (self._folder / name).is_file()

    def _mark_terms(self, soup: BeautifulSoup, text: Any) -> None:
        """The first use of a term on the page gets a button that shows its definition."""
        pieces, start = list[Any](), 0
        for match, term in self._glossary.found_in(text, text.parent.name == "strong"):
            if term in self.definitions:
                continue
            target = f"term-{len(self.definitions)}"
            definition = f"**{term.name}**: {term.meaning} {term.taught_in}"
            self.definitions[term] = str(self._linked(definition))
            button = soup.new_tag("button", attrs={"class": "term", "popovertarget": target})
            button.string = match[0]
            pieces += [text[start : match.start()], button]
            start = match.end()
        if pieces:
            text.replace_with(*pieces, text[start:])


def page_of(notebook: str) -> str:
    """The address of a notebook's page."""
    return quote(notebook.removesuffix(".ipynb") + ".html")
