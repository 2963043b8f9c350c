import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\](?:\(|: )([\w./]+\.\w+|LICENSE)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
