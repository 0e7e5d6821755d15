"""Finding the mistakes in a book's sources, all together and before any chapter runs."""

import ast
import difflib
import re
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Protocol

from IPython.core.inputtransformer2 import TransformerManager

from annlab._support.palette import COLORS
from annlab.course import catalog
from annlab.course.quizzes import read_quiz
from annlab.site import listings
from annlab.site.book import Book
from annlab.site.indexes import labels_of, terms_of
from annlab.site.links import destination, file_named, files_asked_for, is_outside
from annlab.site.myst import Piece, Span, shown_and_meant
from annlab.site.sources import OWN_BLOCKS, BookError, Page
from annlab.site.writer import as_f_string

Mistakes = Iterator[tuple[int, str]]
OWN_ROLES = {"value", "define", "term", *COLORS}


class Typesetter(Protocol):
    """It knows the standard directives and roles. Each method returns a mistake, or nothing."""

    def directive(self, piece: Piece) -> str: ...

    def role(self, name: str) -> str: ...


def proofread(book: Book, typesetter: Typesetter | None = None) -> None:
    found = [*in_settings(book)]
    for page in book.pages:
        if page.path.exists():
            mistakes = sorted({*page.mistakes, *in_page(book, page, typesetter)})
            found += [f"{page.place(line, book.folder)}: {text}" for line, text in mistakes]
    found += in_exercises(book)
    if found:
        count = f"{len(found)} mistake{'s' * (len(found) > 1)}"
        raise BookError("\n".join([f"The book has {count}. No chapter has been run.", *found]))


def line_holding(path: Path, text: str) -> int:
    lines = path.read_text(encoding="utf-8").split("\n") if path.exists() else []
    return next((number for number, line in enumerate(lines, 1) if text in line), 1)


def suggestion(word: str, known: Iterable[str]) -> str:
    return "".join(
        f" Did you mean {near}?" for near in difflib.get_close_matches(word, [*known], 1)
    )


def in_settings(book: Book) -> Iterator[str]:
    if (url := book.settings.repository) and not book.settings.github:
        line = line_holding(book.folder.parent / "_config.yml", url)
        yield f"_config.yml:{line}: Write https://github.com/OWNER/NAME, not {url!r}."
    chapters: dict[int, Page] = {}
    for page in book.pages:
        place = f"{book.folder.name}/{book.toc.name}:{line_holding(book.toc, page.name)}"
        if not page.path.exists():
            yield f"{place}: There is no {page.name}.md or .ipynb. Add it, or remove this line."
        elif page.chapter and (first := chapters.setdefault(page.chapter, page)) is not page:
            yield f"{place}: {first.name} is chapter {page.chapter} too. Rename one."


def in_page(book: Book, page: Page, typesetter: Typesetter | None) -> Mistakes:
    yield from in_code(page)
    yield from in_terms(book, page)
    for piece in page.pieces:
        if piece.fence and (mistake := in_directive(book, page, piece, typesetter)):
            yield piece.line, mistake
    for span, line in page.spans:
        if mistake := in_span(book, page, span, typesetter):
            yield line, mistake
    for name, line in files_asked_for(page):
        if not is_outside(name) and not file_named(book, page, name):
            yield line, f"There is no file {name} in {book.folder.name}/. Paths start at this page."
    for label in labels_of(page):
        other = book.labels[label.name]
        if (other.page, other.line) != (page, label.line):
            place = other.page.place(other.line, book.folder)
            yield label.line, f"The label {label.name} is also at {place}. Rename one."


def in_code(page: Page) -> Mistakes:
    for block in (block for block in page.blocks if block.kind == "code"):
        try:
            ast.parse(TransformerManager().transform_cell(block.text))  # type: ignore[no-untyped-call]
        except SyntaxError as error:
            yield block.code_line + (error.lineno or 1) - 1, f"SyntaxError: {error.msg}."
        plots = re.search(
            r"^plt\.(plot|subplots|imshow|scatter|hist|bar)\(|^\w.*= plt\.subplots\(",
            block.text,
            re.M,
        )
        if plots and block.runs_in_build and not block.alt:
            yield (
                block.line,
                "This plot needs `:alt: what it shows`, for readers who cannot see it.",
            )


def in_terms(book: Book, page: Page) -> Mistakes:
    terms = list(terms_of(page))
    defined = [
        (shown_and_meant(s["content"])[1], n) for s, n in page.spans if s["role"] == "define"
    ]
    taught = Counter(name.lower() for name, _ in defined)
    for name, line in defined:
        if name.lower() not in {term.key for term in terms}:
            yield line, f"Add `{name}: its definition` to this page's {{terms}}."
    for term in terms:
        last = book.glossary[term.key]
        if not term.definition:
            yield term.line, "Write each entry as `term: definition`."
        elif taught[term.key] != 1:
            yield term.line, f"{term.name!r} needs one {{define}} here, and has {taught[term.key]}."
        elif (last.page, last.line) != (page, term.line):
            yield term.line, f"{last.page.place(last.line, book.folder)} defines {term.name!r} too."


def in_directive(book: Book, page: Page, piece: Piece, typesetter: Typesetter | None) -> str:
    if piece.kind == "code-cell":
        return "A code cell cannot stand inside a list or another directive. Move it out."
    if piece.kind in ("quiz", "exercises"):
        if not page.chapter:
            return f"{{{piece.kind}}} needs a chapter. Begin the page's name with a number: 20-."
        quiz = catalog.quiz_file(page.chapter, book.folder)
        if not (
            quiz.exists() if piece.kind == "quiz" else catalog.files(page.chapter, book.folder)
        ):
            return f"{book.folder.name}/exercises/{page.chapter:02} has no {piece.kind}."
    try:
        if piece.kind == "source":
            listings.source_listing(f"{piece.argument} {piece.body}")
        if piece.kind == "api":
            listings.api_reference(piece.argument)
    except (BookError, ImportError, AttributeError, TypeError, OSError) as error:
        return f"{{{piece.kind}}} cannot show that: {error}"
    return typesetter.directive(piece) if typesetter and piece.kind not in OWN_BLOCKS else ""


def in_span(book: Book, page: Page, span: Span, typesetter: Typesetter | None) -> str:
    role, meant = span["role"], shown_and_meant(span["content"] or "")[1]
    if role == "value":
        try:
            ast.parse(as_f_string(" ".join(span["content"].split())))
        except SyntaxError:
            return f"{{value}}`{span['content']}` is not Python, as it would stand in an f-string."
    if role == "term" and meant.lower() not in book.glossary:
        return f"{meant!r} is not in the glossary.{suggestion(meant.lower(), book.glossary)}"
    if role in ("ref", "numref", "eq") and meant.lower() not in book.labels:
        return f"Nothing has the label {meant}.{suggestion(meant, book.labels)}"
    target = meant if role == "doc" else "" if span["image"] else (span["target"] or "").strip("<>")
    if target and not is_outside(target) and not destination(book, page, target):
        is_file = file_named(book, page, target) and "#" not in target
        pages = [f"{other.name}.md" for other in book.pages if "#" not in target]
        return "" if is_file else f"The link to {target} leads nowhere.{suggestion(target, pages)}"
    return typesetter.role(role) if typesetter and role and role not in OWN_ROLES else ""


def in_exercises(book: Book) -> Iterator[str]:
    owners: dict[str, Path] = {}

    def check(path: Path, read_ids: Callable[[Path], list[str]]) -> Iterator[str]:
        name = path.relative_to(book.folder.parent).as_posix()
        try:
            ids = read_ids(path)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == str(path)]
            line = getattr(error, "lineno", None) or [1, *lines][-1]
            yield f"{name}:{line}: {type(error).__name__}: {error}"
            return
        for id in ids:
            if id in owners:
                other = owners[id].relative_to(book.folder.parent).as_posix()
                yield f"{name}:1: {other} has the id {id} too. Rename one."
            owners[id] = path

    for chapter in filter(None, dict.fromkeys(page.chapter for page in book.pages)):
        for path in catalog.files(chapter, book.folder):
            yield from check(path, exercise_ids)
        if (quiz := catalog.quiz_file(chapter, book.folder)).exists():
            yield from check(quiz, lambda path: [question.id for question in read_quiz(path)])


def exercise_ids(path: Path) -> list[str]:
    exercise = catalog.load(path)
    exercise.question()  # This draws a sum's numbers, and fills them in.
    return [exercise.id]
