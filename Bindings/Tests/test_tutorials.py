"""The tutorials do what they say."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from browsers import Tab
from corpus import ROOT
from site_server import WEB, Site


def blocks(page: str, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```$", (ROOT / "docs" / page).read_text(), re.MULTILINE | re.DOTALL)


def test_the_python_tutorial() -> None:
    program = "".join(blocks("first-steps-python.md", "python"))
    printed = subprocess.check_output([sys.executable, "-W", "error", "-c", program], text=True)
    assert printed == "".join(blocks("first-steps-python.md", "text"))


def test_the_web_tutorials_page(tab: Tab, server: Site, tmp_path: Path) -> None:
    (page,) = blocks("first-steps-web.md", "html")
    files = {"tea.html": page.replace('reveal="200"', ""), "tea.js": "".join(blocks("first-steps-web.md", "js")[:2])}
    for name, content in files.items():
        server.files[f"/{name}"] = tmp_path / name
        server.files[f"/{name}"].write_text(content)
    tab.goto(f"{server.address}/tea.html")
    output, legend = tab.evaluate("""async () => {
        while (!document.querySelector('output').textContent) await new Promise((resolve) => setTimeout(resolve, 10));
        return ['output', 'legend'].map((name) => document.querySelector(name).textContent);
    }""")
    assert output.endswith(" characters")
    assert legend == "Ready to run"


def test_the_web_tutorials_server(tmp_path: Path) -> None:
    folder = shutil.copytree(WEB, tmp_path / "tea")
    (folder / "render.js").write_text(blocks("first-steps-web.md", "js")[2])
    printed = subprocess.check_output(["node", "render.js"], cwd=folder, text=True)
    assert printed.strip() == blocks("first-steps-web.md", "text")[0].strip()
