"""What the manual names is the public interface. `test_library.py` runs its examples."""

import inspect
import re

import pytest
import typer
from locations import ROOT

import paperrace
from paperrace.cli.main import app

PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
}
ROWS = re.findall(r"^\| (`.*?) \| (.*) \|$", PAGES["library.md"], re.MULTILINE)
CALL = re.compile(r"`(?:\w+\.)?(\w+)(?:\((.*?)\))?`")


def assert_takes(function, shown):
    """By the names and in the order shown, so that calls by position and by keyword both work."""
    names = re.findall(r"(\w+)(?:=\w+)?", shown)
    taken = [name for name in inspect.signature(function).parameters if name != "self"]
    assert taken[: len(names)] == names


@pytest.mark.parametrize(("names", "about"), ROWS, ids=[names for names, _ in ROWS])
def test_the_library_has_what_its_page_shows(names, about):
    for name, shown in CALL.findall(names):
        thing = getattr(paperrace, name)
        if shown:
            assert_takes(thing, shown)
    if names in ("`Rules`", "`Track`", "`Race`", "`Car`", "`Turn`"):
        for member, shown in CALL.findall(about):
            assert member in [*dir(thing), *thing.__annotations__]
            if shown:
                assert_takes(getattr(thing, member), shown)


def test_the_commands_take_every_flag_that_the_manual_names():
    commands = typer.main.get_command(app)
    flags = {
        flag
        for command in [commands, *commands.commands.values()]
        for each in command.params
        for flag in each.opts + each.secondary_opts
    }
    named = {flag for text in PAGES.values() for flag in re.findall(r"[ `](--[a-z][a-z-]+)", text)}
    assert len(named) > 20
    of_other_programs = {"--directory", "--pip-args", "--build", "--now", "--rm"}
    assert named - flags <= {"--help", *of_other_programs}


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_each_link_leads_to_a_file_and_a_heading(page):
    text = page.read_text(encoding="utf-8")
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', text):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings
            ]
