import re
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\](?:\(|: )([\w./]+\.\w+|LICENSE)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_lecturers_example_exercise():
    answer, test = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/teaching.md").read_text("utf-8"), re.S
    )
    names = {"np": np}
    exec(answer + test, names)
    assert names["check"]("reach", names["reach"])
    assert "negative" in names["check"]("reach", np.max).advice
