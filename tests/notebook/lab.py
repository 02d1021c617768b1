"""A real JupyterLab on loopback, with default settings, worked as a learner would work it."""

import json
import os
import re
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager

import psutil
from playwright.sync_api import expect

PATIENCE = 25_000


@contextmanager
def jupyterlab(folder, home):
    """Serve `folder`, and yield a function from a notebook's name to its address."""
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    server = subprocess.Popen(
        [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
            *("--ip=127.0.0.1", "--port=0", f"--ServerApp.root_dir={folder}"),
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
            '--ServerApp.jpserver_extensions={"jupyter_lsp": False}',
        ],
        env={**os.environ, **dict.fromkeys(places, str(home))},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        info = until(lambda: json.loads(next(home.glob("jpserver-*.json")).read_bytes()))
        lab = f"{info['url']}lab/workspaces"
        yield lambda name: f"{lab}/{uuid.uuid4().hex}/tree/{name}?token={info['token']}"
    finally:
        family = psutil.Process(server.pid).children(recursive=True)
        server.terminate()
        server.wait(30)
        for process in psutil.wait_procs(family, timeout=5)[1]:
            process.kill()


def until(attempt):
    """The first true value of `attempt`, which may read a file that is still being written."""
    for _ in range(PATIENCE // 100):
        try:
            if value := attempt():
                return value
        except (StopIteration, ValueError):
            pass
        time.sleep(0.1)
    raise TimeoutError


def shows(locator, text):
    expect(locator).to_contain_text(text, timeout=PATIENCE)


class Notebook:
    def __init__(self, page, address, path):
        self.page, self.path = page, path
        page.set_default_timeout(PATIENCE)
        page.set_viewport_size({"width": 1200, "height": 1000})
        page.goto(address)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        shows(self.page.locator("#jp-bottom-panel"), "Idle")

    def cell(self, text):
        """The first cell whose saved source holds `text`. Editors out of view show no text."""
        sources = ("".join(cell["source"]) for cell in json.loads(self.path.read_bytes())["cells"])
        number = next(number for number, source in enumerate(sources) if text in source)
        found = self.page.locator(f'.jp-Cell[data-windowed-list-index="{number}"]')
        found.scroll_into_view_if_needed()
        return found

    def run(self, text):
        cell = self.cell(text)
        cell.locator(".jp-InputPrompt").first.click()
        self.page.keyboard.press("Control+Enter")
        if cell.locator(".jp-InputArea").count():  # a folded cell shows no number
            shows(cell.locator(".jp-InputPrompt").first, re.compile(r"\d"))
        return cell

    def retype(self, text, source):
        self.cell(text).locator(".cm-content").click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(source)

    def menu(self, *labels):
        self.page.locator(".lm-MenuBar-itemLabel", has_text=labels[0]).click()
        self.page.locator(".lm-Menu-itemLabel").get_by_text(labels[1], exact=True).click()

    def save(self):
        before = self.path.stat().st_mtime_ns
        self.page.keyboard.press("Control+s")
        until(lambda: self.path.stat().st_mtime_ns != before and json.loads(self.path.read_bytes()))

    def restart_and_run_all(self):
        old = self.page.locator(".panel").first.element_handle()
        self.menu("Kernel", "Restart Kernel and Run All Cells…")
        self.page.locator(".jp-Dialog .jp-mod-accept").click()
        old.wait_for_element_state("hidden")
        expect(self.page.locator(".jp-InputPrompt", has_text="*")).to_have_count(
            0, timeout=PATIENCE
        )
