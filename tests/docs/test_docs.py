"""The docs cannot go stale: every example is run, and every link is followed."""

import doctest
import re
import shlex
import subprocess
import sys
from itertools import pairwise

import pytest

from teaching._apps.learners.table import EXERCISES
from tests.pictures import IMAGES, PLOTS, drawings, plot
from tests.quotations import QUOTATION, ROOT, with_fresh_quotations

PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted((ROOT / "docs").rglob("*.md"))]
NOTES = sorted((ROOT / "docs/notes").glob("*.md"))
RESULTS, GLOSSARY = ROOT / "docs/results.md", ROOT / "docs/glossary.md"
RENEW = "run: python -m tests.renew_docs"
BLOCK = re.compile(r"(<!-- slow -->\n)?```(console|pycon)\n(.*?)```", re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(kind):
    """Yield each console block, and each page's pycon blocks together: they share names."""
    for page in PAGES:
        blocks = [
            (slow, code) for slow, found, code in BLOCK.findall(text_of(page)) if found == kind
        ]
        if kind == "pycon" and blocks:
            blocks = [(any(slow for slow, _ in blocks), "\n".join(code for _, code in blocks))]
        for number, (slow, code) in enumerate(blocks, 1):
            marks = [pytest.mark.slow] if slow else []
            yield pytest.param(page, code, marks=marks, id=f"{page.name}-{number}")


@pytest.fixture
def as_a_reader(page, real, tmp_path, monkeypatch):
    """Work in an empty folder. Only the results page has the real corpora."""
    if page == RESULTS:
        folders = [real(name) for name in ("sms", "phishing", "emails", "scam")]
        monkeypatch.setenv("TEACHING_DATA", str(folders[0].parent))
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT)


@pytest.mark.parametrize(("page", "code"), list(examples("pycon")))
@pytest.mark.slow
def test_the_python_examples(as_a_reader, page, code):
    example = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed


@pytest.mark.parametrize(("page", "code"), list(examples("console")))
@pytest.mark.slow
def test_the_commands_print_what_is_shown(as_a_reader, run, page, code):
    for example in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
        command, *shown = example.splitlines()
        module, *arguments = shlex.split(command.removeprefix("python -m "))
        status, printed, errors = run(module.removeprefix("teaching."), *arguments)
        assert status == 0, errors
        lines = iter(printed.splitlines())
        for line in shown:
            pattern = re.escape(line).replace(re.escape(" ..."), r"\s.*")
            assert any(re.fullmatch(pattern, found) for found in lines), (line, printed)


@pytest.mark.parametrize("page", NOTES, ids=lambda page: page.name)
def test_the_quoted_functions_are_those_of_the_source(page):
    text = text_of(page)
    assert len(QUOTATION.findall(text)) == text.count("```python"), "a block names no source"
    assert text == with_fresh_quotations(text), RENEW


def test_a_quotation_that_differs_from_the_source_is_noticed():
    fresh = with_fresh_quotations("```python\n# teaching/mlp/activations.py: relu\n```")
    assert "def relu(" in fresh and ">>>" not in fresh
    assert with_fresh_quotations(fresh.replace("return", "return 1 +")) == fresh
    with pytest.raises(LookupError, match="gone"):
        with_fresh_quotations(fresh.replace(": relu", ": gone"))


def test_the_drawings_are_those_that_the_package_makes():
    drawn = drawings()
    assert {path.stem for path in IMAGES.glob("*.svg")} >= {*drawn, *PLOTS}
    assert [name for name in drawn if drawn[name] != text_of(IMAGES / f"{name}.svg")] == [], RENEW


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=[] if PLOTS[n][0] == "sample" else [pytest.mark.slow]) for n in PLOTS],
)
def test_the_plots_are_those_that_the_commands_write(real, monkeypatch, name):
    if (corpus := PLOTS[name][0]) != "sample":
        monkeypatch.setenv("TEACHING_DATA", str(real(corpus).parent))
    assert plot(name) == text_of(IMAGES / f"{name}.svg"), f"{RENEW} --plots"


def terms_defined_in(page):
    """Return the terms in bold. A list item that starts in bold is a usual mistake, not a term."""
    prose = re.sub(r"^- \*\*.*?\*\*|```.*?```", "", text_of(page), flags=re.DOTALL | re.MULTILINE)
    return {" ".join(term.lower().split()) for term in re.findall(r"\*\*([^*]+)\*\*", prose)}


def test_the_glossary_has_each_term_with_the_note_that_first_defines_it():
    first = {term: page.name for page in reversed(NOTES) for term in terms_defined_in(page)}
    rows = re.findall(r"^\| (\*\*.*?) \|.*\(notes/([^)#]+)\S* \|$", text_of(GLOSSARY), re.MULTILINE)
    listed = {term.lower(): note for terms, note in rows for term in terms[2:-2].split("**, **")}
    assert listed == first


def test_each_note_leads_to_the_next_and_is_in_the_contents():
    for page, following in pairwise(NOTES):
        assert text_of(page).endswith(f"]({following.name}).\n")
    assert all(f"(docs/notes/{page.name})" in text_of(ROOT / "README.md") for page in NOTES)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "command"),
    [
        ("notes/09-features.md", "tests.benchmarks.features"),
        ("results.md", "tests.benchmarks.accuracy sms phishing emails"),
    ],
)
def test_the_tables_that_a_script_makes(real, monkeypatch, page, command):
    monkeypatch.setenv("TEACHING_DATA", str(real("sms").parent))
    printed = subprocess.check_output([sys.executable, "-m", *command.split()], cwd=ROOT, text=True)
    assert len(printed.splitlines()) > 5
    assert set(printed.splitlines()) <= set(text_of(ROOT / "docs" / page).splitlines())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|\$[^$\n]+\$", "", text_of(page), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 -m venv .*", text_of(ROOT / "README.md"), re.MULTILINE)
    assert command in text_of(ROOT / ".ci/run")


COMMANDS = [path.parent.name for path in ROOT.glob("teaching/*/__main__.py")]
COMMANDS += [p.stem for p in ROOT.glob("teaching/[a-z]*.py") if '"__main__"' in text_of(p)]


@pytest.mark.parametrize("command", ["", *sorted(COMMANDS)])
def test_every_command_and_option_is_documented(run, capsys, command):
    with pytest.raises(SystemExit):
        run(command, "--help")
    usage = capsys.readouterr().out.split("\n\n")[0]
    pages = [ROOT / "docs/commands.md", *ROOT.glob(f"docs/{command}.md")]
    pages += [ROOT / "docs/data.md"] * (command == "download")
    documented = re.findall(r"--[a-z-]+", " ".join(map(text_of, pages)))
    assert usage.startswith("usage: ") and f"`{command}" in text_of(pages[0])
    assert set(re.findall(r"--[a-z-]+", usage)) <= set(documented)


def test_the_readme_gives_every_exercise_and_practice_topic_its_note(run):
    rows = [
        row.split(" | ")
        for row in text_of(ROOT / "README.md").splitlines()
        if "(docs/notes/" in row and row.startswith("| [")
    ]
    for name, exercise in EXERCISES.items():
        assert any(exercise.note in row[0] and f"`{name}`" in " ".join(row[1:]) for row in rows), (
            name
        )
    table = " ".join(cell for row in rows for cell in row[-2:])
    assert all(f"`{topic}`" in table for topic in run("practice", "--json").json["topics"])
