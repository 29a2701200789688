"""A lesson's worksheet, or its key, to print."""

from dataclasses import replace

from paperrace.drawing import output
from paperrace.drawing.paper import Paper
from paperrace.drawing.worksheet import worksheet_page
from paperrace.game.catalog.bundled import read_bundled
from paperrace.game.classroom.lessons import Lesson, lesson_of
from paperrace.game.runtime.errors import NotFound
from paperrace.game.runtime.files import File, key_name
from paperrace.game.runtime.ports import Caller
from paperrace.game.runtime.work import MeteredWork
from paperrace.language.catalog import Language, Words


async def worksheet_file(
    work: MeteredWork, caller: Caller, reference: str, paper: Paper, *, key: bool
) -> File:
    lesson = lesson_of(reference)
    if lesson is None:
        raise NotFound("no-lesson", "There is no such lesson.")
    data = await work.run(caller, 1, _rendered, lesson, paper, caller.words.language, key)
    title = caller.words(lesson.sheet.title)
    return File(data, key_name(caller.words, title) if key else title, "pdf")


def _rendered(lesson: Lesson, paper: Paper, language: Language, key: bool) -> bytes:
    track = replace(read_bundled(lesson.reference), code=lesson.reference)
    page = worksheet_page(Words(language), paper, lesson.sheet, track, key=key)
    return output.render([page], ".pdf")
