"""Use the installed package from an empty folder: python -I tests/installed.py"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

SOLUTION = Path(__file__).resolve().parent / "solutions" / "naive_bayes.py"


def run(*arguments):
    return subprocess.check_output([sys.executable, "-m", *map(str, arguments)], encoding="utf-8")


def use_the_lab():
    command = [sys.executable, "-m", "teaching.lab", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as lab:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", lab.stdout.readline())[0]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

            def get(path):
                with opener.open(address + path, timeout=30) as response:
                    return response.read().decode()

            page = get("/")
            assert "fetch" in get("/lab.js") and "{" in get("/lab.css")
            assert "<h2" in get("/" + re.search(r'href="([^"#]*notes/[^"#]*)', page)[1])
        finally:
            lab.terminate()


def main():
    summary = json.loads(run("teaching", "--out", "out", "--json"))["summary"]
    assert [row["messages"] for row in summary] == [50, 144, 144, 144, 144, 144]
    assert "<svg" in Path("out/report.html").read_text(encoding="utf-8")
    run("teaching.exercises", "naive_bayes", "mine.py")
    assert "raise NotImplementedError" in Path("mine.py").read_text(encoding="utf-8")
    assert json.loads(run("teaching.tutor", SOLUTION, "--json"))["files"][0]["mark"] == 1
    found = json.loads(run("teaching.naive_bayes", "--solution", SOLUTION, "--json"))
    assert found["test"] == found["solution"]["reference"] and found["solution"]["used"]
    run("teaching.practice", "--paper", "paper.html")
    assert "<h2" in Path("paper.html").read_text(encoding="utf-8")
    assert json.loads(run("teaching.naive_bayes", "--data", "sample_topics", "--json"))["per_class"]
    use_the_lab()
    print("Installed: the course, the exercises, the tutor, --solution, practice and the lab run.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["TEACHING_DATA"] = folder
        main()
