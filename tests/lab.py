"""Real JupyterLab, started by `lecturelib lab` and driven in Chromium."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
COMMAND = str(Path(sys.executable).with_name("lecturelib"))
FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *(
        "--disable-quic",
        "--disable-gpu",
    ),
    "--enable-unsafe-swiftshader",  # WebGL without a GPU
]
PATIENCE = 120_000
expect.set_options(timeout=PATIENCE / 2)
SETTLED = """() => {
    const cells = jupyterapp.shell.currentWidget.content.widgets.filter((c) => c.model.outputs);
    const figures = cells.flatMap((c) => c.model.outputs.toJSON()).filter((output) =>
        output.data?.["application/vnd.lecturelib.live+json"]);
    const alive = jupyterapp.shell.currentWidget.node.querySelectorAll(
        ".lecturelib-board, .lecturelib-clinic, .lecturelib-practice");
    const isDone = cells.every((c) => c.model.executionState === "idle");
    return isDone && cells.some((c) => c.model.executionCount) && alive.length === figures.length;
}"""


@contextmanager
def server(home, *arguments, subshells="disabled", theme="JupyterLab Light", command=COMMAND):
    """Yields the server's own description of itself. It keeps all its files under `home`."""
    settings = {
        "apputils-extension/kernels-settings": {"commsOverSubshells": subshells},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "apputils-extension/themes": {"theme": theme},
    }
    for name, values in settings.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    folders = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
    }
    options = [
        *("--no-browser", "--allow-root", "--port", "0", "--expose-app-in-browser"),
        "--LabApp.extension_manager=readonly",  # the default one asks PyPI for a list
    ]
    with (home / "server.log").open("w") as log:
        process = subprocess.Popen(
            [command, "lab", home / "course", *arguments, *options],
            env=os.environ | {name: str(home / folder) for name, folder in folders.items()},
            stdout=log,
            stderr=log,
        )
    try:
        yield _description(process, home)
    finally:
        process.terminate()
        process.wait()


def _description(process, home):
    """The server writes this file when it is ready, and it may be caught half written."""
    for _ in range(1200):
        assert process.poll() is None, (home / "server.log").read_text()
        with suppress(FileNotFoundError, json.JSONDecodeError):
            return json.loads((home / "runtime" / f"jpserver-{process.pid}.json").read_text())
        time.sleep(0.1)
    raise AssertionError("JupyterLab did not start")


@contextmanager
def browser(width=1280, height=900, **options):
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        page = chromium.new_context(
            viewport={"width": width, "height": height}, **options
        ).new_page()
        page.set_default_timeout(PATIENCE)
        yield page
        chromium.close()


class Notebook:
    """The notebook at the front of a JupyterLab page."""

    def __init__(self, page, info, name=None):
        self.page = page
        path = f"lab/tree/{name}?reset&" if name else "?"
        page.goto(f"{info['url']}{path}token={info['token']}")
        self.wait_for_kernel()

    @classmethod
    def of(cls, page, info, home, *sources):
        """A new notebook with these code cells."""
        cells = [nbformat.v4.new_code_cell(source.strip()) for source in sources]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
        nbformat.write(notebook, home / "course" / "new.ipynb")
        return cls(page, info, "new.ipynb")

    def open(self, name):
        """Another notebook, from the file browser."""
        self.page.locator(".jp-DirListing-item", has_text=name).dblclick()
        expect(self.page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text(name)
        self.wait_for_kernel()
        return self

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle' && !document.querySelector('#jupyterlab-splash')"
        )

    def command(self, name):
        self.page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)

    def run_all(self):
        return self.menu("Run", "Run All Cells")

    def menu(self, name, item):
        self.page.get_by_role("menuitem", name=name, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()
        return self

    @property
    def panel(self):
        current = "window.jupyterapp?.shell.currentWidget?.id"
        return self.page.locator(f"#{self.page.wait_for_function(current).json_value()}")

    @property
    def cells(self):
        return self.panel.locator(".jp-Cell")

    def settle(self):
        """Until no cell is waiting to run, and every figure has come alive."""
        self.page.wait_for_function(SETTLED)
        return self

    def save(self):
        """Again, if JupyterLab was still noting the kernel's name in the file."""
        unsaved = self.page.locator(".jp-mod-current.jp-mod-dirty")
        for _ in range(20):
            self.page.keyboard.press("Control+s")
            with suppress(AssertionError):
                return expect(unsaved).to_have_count(0, timeout=3000)
        raise AssertionError("the notebook was never saved")

    def python(self, expression):
        """The value of an expression in the notebook's kernel, by way of JSON."""
        printed = self.page.evaluate(
            """async code => {
                const future = jupyterapp.shell.currentWidget.sessionContext.session.kernel
                    .requestExecute({ code, store_history: false });
                let text = "";
                future.onIOPub = ({ content }) => (text += content.text ?? content.evalue ?? "");
                await future.done;
                return text;
            }""",
            f"print(__import__('json').dumps({expression}))",
        )
        return json.loads(printed)

    def figure(self, index):
        figure = self.panel.locator(".lecturelib-board").nth(index)
        expect(figure).to_be_visible()
        for _ in range(2):  # since cells off the screen have only a guess at their height
            figure.evaluate("node => node.scrollIntoView({ block: 'center' })")
            self.page.wait_for_timeout(100)
        return figure

    def drag(self, node, right, down, start=None):
        """Returns where the pointer ended, in the page."""
        box = node.bounding_box()
        offset = start or {"x": box["width"] / 2, "y": box["height"] / 2}
        self.page.mouse.move(box["x"] + offset["x"], box["y"] + offset["y"])
        x, y = box["x"] + offset["x"] + right, box["y"] + offset["y"] + down
        self.page.mouse.down()
        self.page.mouse.move(x, y, steps=8)
        self.page.mouse.up()
        return x, y

    def until(self, condition):
        for _ in range(300):
            if condition():
                return
            self.page.wait_for_timeout(100)
        raise AssertionError("the page never reached the expected state")
