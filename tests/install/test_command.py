"""The `logitbook` command when things are in its way, and on books of a page or two."""

import signal
import time

import nbformat
import psutil
import pytest

from logitbook.site import command, sources
from support.pages import ROOT


@pytest.fixture
def book(tmp_path):
    sources.copy_book(tmp_path / "my book")
    return tmp_path / "my book"


def set_address(book, address):
    config = (book / "_config.yml").read_text("utf-8")
    start, _, rest = config.partition("  url: ")
    rest = rest.partition("\n")[2]
    (book / "_config.yml").write_text(f'{start}  url: "{address}"\n{rest}', "utf-8")


def test_copy_fills_gaps_and_overwrites_nothing(run, book):
    mine, lost = book / "chapters/01-sigmoid.ipynb", book / "chapters/glossary.md"
    mine.write_text("my work")
    lost.unlink()
    status, said = run("copy", book)
    assert status == 0
    assert mine.read_text() == "my work"
    assert lost.read_bytes() == (ROOT / "chapters" / lost.name).read_bytes()
    assert mine.name in said and lost.name not in said


@pytest.mark.parametrize("folder", [None, "new"])
def test_read_copies_the_book_first(folder, tmp_path, monkeypatch):
    served = []
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / name)
    monkeypatch.setattr("logitbook.site.build.build", lambda book: book)
    monkeypatch.setattr(command, "serve", served.append)
    command.read(folder and tmp_path / folder)
    assert served[0].is_relative_to(tmp_path / (folder or "logitbook"))
    assert (served[0] / "_toc.yml").read_bytes() == (ROOT / "_toc.yml").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("copy file/notes", "file/notes: Not a directory"),
        ("read file/notes", "file/notes: Not a directory"),
        ("html empty", "empty holds no book"),
        ("refresh absent.ipynb", "absent.ipynb: No such file"),
        ("refresh file", "file is not a notebook"),
        ("pdf", "no Chromium under the name absent-browser"),
    ],
)
def test_a_mistake_gets_one_plain_line(run, tmp_path, monkeypatch, arguments, cause):
    (tmp_path / "file").write_text("words")
    monkeypatch.setenv("CHROMIUM", "absent-browser")
    status, said = run(*arguments.split())
    assert status == 1
    assert cause in said.splitlines()[-1] and "Traceback" not in said


def test_refresh_stores_outputs_but_leaves_a_failing_notebook(run, book, write_pages):
    write_pages(book, good="print(6 * 7)", bad="1 / 0")
    good, bad = book / "chapters/good.ipynb", book / "chapters/bad.ipynb"
    before = bad.read_bytes()
    status, said = run("refresh", good, bad)
    assert status == 1
    assert "ZeroDivisionError" in said and "encryption" not in said
    assert nbformat.read(good, as_version=4).cells[1].outputs[0].text == "42\n"
    assert bad.read_bytes() == before


def test_refresh_keeps_an_edit_that_is_saved_while_it_runs(run, book, write_pages):
    write_pages(book, page="open('page.ipynb', 'w').write('my edit')")
    status, said = run("refresh", book / "chapters/page.ipynb")
    assert status == 1 and "That edit is kept" in said
    assert (book / "chapters/page.ipynb").read_text() == "my edit"


def test_refresh_leaves_the_notebook_whole_if_it_cannot_write(run, book, write_pages):
    limit_the_command = (
        "import os, resource; print('many words ' * 999);"
        "resource.prlimit(os.getppid(), resource.RLIMIT_FSIZE, (2000, 2000))"
    )
    write_pages(book, page=limit_the_command)
    page = book / "chapters/page.ipynb"
    before = page.read_bytes(), sorted(page.parent.iterdir())
    status, said = run("refresh", page)
    assert status == 1 and "File too large. It is left as it was." in said
    assert (page.read_bytes(), sorted(page.parent.iterdir())) == before


def test_refresh_keeps_a_link_and_the_permissions(run, book, write_pages):
    write_pages(book, page="print(6 * 7)")
    page, link = book / "chapters/page.ipynb", book / "link.ipynb"
    page.chmod(0o640)
    link.symlink_to(page)
    assert run("refresh", link)[0] == 0
    assert link.is_symlink() and page.stat().st_mode & 0o777 == 0o640
    assert nbformat.read(page, as_version=4).cells[1].outputs[0].text == "42\n"


@pytest.mark.parametrize("subcommand", ["read", "copy"])
def test_another_projects_site_is_not_written_over(run, tmp_path, subcommand):
    theirs = tmp_path / "docs/_build/html/index.html"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("theirs")
    status, said = run(subcommand, "docs")
    assert status == 1 and "another project's _build" in said
    assert [path for path in (tmp_path / "docs").rglob("*") if path.is_file()] == [
        theirs
    ]


def test_only_listed_pages_are_run_or_published(run, tmp_path, write_pages):
    book = tmp_path / "Stats [2027]"
    sources.copy_book(book)
    mine = dict.fromkeys(["mine", "mine [old]", "kept.old"], "open('ran', 'w')")
    write_pages(book, **mine)
    picture = "import matplotlib.pyplot as plt; plt.plot([1, 2]);"
    write_pages(book, first="1", kept="2", secret=picture)
    site = book / "_build/html"

    def published():
        status, said = run("html", book)
        assert status == 0, said
        return sorted(p.name for p in site.glob("**/chapters/*"))

    pages = [f"{n}.{e}" for n in ("first", "kept", "secret") for e in ("html", "ipynb")]
    assert published() == pages
    assert not (book / "chapters/ran").exists() and list(site.glob("_images/*"))

    (site / "CNAME").write_text("example.org")
    write_pages(book, first=None, kept=None)
    assert published() == pages[:4]
    assert (site / "CNAME").exists() and not list(site.glob("_images/*"))
    files = [path for path in site.rglob("*") if path.is_file()]
    assert [path for path in files if b"chapters/secret" in path.read_bytes()] == []
    assert "secret" not in (site / "chapters/kept.html").read_text("utf-8")


def test_an_error_or_warning_fails_the_build_every_time(run, book, write_pages):
    write_pages(book, broken="1 / 0", noisy="import warnings; warnings.warn('oh dear')")
    for _ in range(2):
        status, said = run("html", book)
        assert status == 1
        assert "broken.ipynb" in said and "ZeroDivisionError" in said
        assert "UserWarning: oh dear" in said


def test_ctrl_c_stops_the_build_and_its_kernel(start, book, write_pages):
    write_pages(book, slow="import os, time; os.mkdir('running'); time.sleep(500)")
    building = start("read", book)
    while not (book / "chapters" / "running").exists():
        assert building.poll() is None, building.stdout.read()
        time.sleep(0.1)
    family = psutil.Process(building.pid).children(recursive=True)
    building.send_signal(signal.SIGINT)
    said, _ = building.communicate(timeout=120)
    assert (building.returncode, said.split()[-1]) == (130, "Stopped.")
    assert "Traceback" not in said
    assert len(family) >= 2
    _, left = psutil.wait_procs(family, timeout=5)
    assert [member for member in left if member.status() != "zombie"] == []


def test_the_address_alone_turns_on_the_buttons(run, book, write_pages):
    write_pages(book, only="print(1)")

    def page_with(address):
        set_address(book, address)
        status, said = run("html", book)
        assert status == 0, said
        return (book / "_build/html/chapters/only.html").read_text("utf-8")

    page = page_with("")
    assert "github.com" not in page and "mybinder" not in page
    page = page_with("https://github.com/owner/name.git")
    assert "https://github.com/owner/name/blob/main/chapters/only.ipynb" in page
    assert "mybinder.org/v2/gh/owner/name/main?urlpath=lab/tree/chapters/only" in page

    set_address(book, "owner/name")
    status, said = run("html", book)
    assert status == 1
    assert "url is 'owner/name'" in said and "Traceback" not in said
