"""Exercises and quizzes in the published page."""

import json
import re

import pytest
from playwright.sync_api import expect

from annlab.course import catalog, page_checks
from annlab.course.coding import CodeExercise

RIGHT = "def update(theta, g, rate):\n    return theta - rate * g\n"
VERSION_1 = {
    "format": "annlab-progress",
    "version": 1,
    "answers": {
        "descent-update": {"answer": RIGHT, "passed": RIGHT},
        "flat-cost-curve": {"answer": "<b>a saddle</b>"},
        "quiz-sign-of-the-slope": {"answer": "1", "passed": "1"},
    },
}


class Card:
    def __init__(self, tab, id):
        self.tab, self.node = tab, tab.locator(f"#exercise-{id}")
        self.node.evaluate("node => node.scrollIntoView({behavior: 'instant'})")
        self.field = self.node.get_by_role("textbox")
        self.feedback = self.node.locator(".ann-feedback")

    def press(self, name):
        self.node.get_by_role("button", name=name, exact=True).click()

    def submit(self, text, button="Check"):
        self.field.press("ControlOrMeta+a")
        self.tab.keyboard.insert_text(text)
        self.press(button)
        return self.feedback


@pytest.fixture
def chapter(visit):
    return visit("07-gradient-descent")


def badge(tab):
    return tab.locator(".bd-docs-nav a", has_text="Gradient descent").first.locator(".ann-badge")


def import_file(tab, content):
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": content}
    tab.locator(".ann-transfer input").set_input_files(file)


def test_wrong_then_endless_then_right_and_kept(chapter):
    card = Card(chapter, "descent-update")
    card.field.press("ControlOrMeta+a")
    chapter.keyboard.type("def update(theta, g, rate):\nreturn theta + rate * g")
    card.press("Check")
    expect(card.feedback).to_contain_text("This climbs.")
    expect(card.feedback).to_contain_text("[0.6]")

    expect(card.submit("while True: print('again')", "Run")).to_contain_text(
        "The rest is not shown"
    )
    card.press("Hint")
    expect(card.node.locator(".ann-hint").first).to_be_visible()
    card.press("Stop")
    expect(card.feedback).to_contain_text("Stopped.")

    expect(card.submit(RIGHT)).to_contain_text("Correct")
    expect(badge(chapter)).to_have_text("1/10")
    chapter.reload()
    card = Card(chapter, "descent-update")
    expect(card.field).to_contain_text("return theta - rate * g")
    expect(card.node).to_contain_class("ann-done")
    expect(badge(chapter)).to_have_text("1/10")


def test_errors_point_at_the_learners_line_and_output_stays_text(chapter):
    card = Card(chapter, "descent-update")
    markup = "<img src=x onerror=alert(1)>"
    expect(card.submit(f"print({markup!r})\n1 + 1", "Run")).to_have_text(f"{markup}\n2")
    expect(card.feedback.locator("img")).to_have_count(0)
    for code, wanted in [
        ("x = 1\ny = x / 0", "line 2"),
        ("x = 1\n\ndef update(:", "line 3"),
        ("def update(a, b, c):\n    d = 1\n    return e", "line 3: return e"),
        ("def other(): pass", "Keep that name"),
        ("input()", "EOFError"),
        ("raise SystemExit", "SystemExit"),
        ("import annlab as ann\nann.datasets.mnist()", "small_mnist"),
    ]:
        expect(card.submit(code)).to_contain_text(wanted)
        expect(card.feedback).not_to_contain_text("site-packages")


def test_numbers_words_and_quizzes_need_no_python(chapter):
    exercise = catalog.find("largest-safe-rate")
    sharp = exercise.draw(0)["sharp"]
    card = Card(chapter, exercise.id)
    for typed, wanted in [
        (f"2/{sharp}", "The curvature is twice"),
        ("1,250", "Is that 1250 or 1.250?"),
        ("", "Give one number"),
        ("−7", "That is not it"),
        (f" {1 / sharp:.3g} ".replace(".", ","), "Correct"),
    ]:
        card.field.fill(typed)
        card.field.press("Enter")
        expect(card.feedback).to_contain_text(wanted)
    expect(Card(chapter, "flat-cost-curve").submit("A saddle.", "Mark as done")).to_contain_text(
        "done"
    )
    question = chapter.locator("#quiz-sign-of-the-slope")
    for option, wanted in [("It lowers", "Not this one"), ("It raises", "Right")]:
        question.get_by_role("radio", name=option).check()
        expect(question.locator(".ann-why:visible")).to_contain_text(wanted)
    expect(badge(chapter)).to_have_text("3/10")
    assert not [url for url in chapter.requests if "python" in url or "worker" in url]


def test_progress_of_version_1_is_imported_and_exported_whole(chapter):
    import_file(chapter, b"\xef\xbb\xbf" + json.dumps(VERSION_1).encode())
    expect(badge(chapter)).to_have_text("2/10")
    expect(Card(chapter, "flat-cost-curve").field).to_have_value("<b>a saddle</b>")
    with chapter.expect_download() as download:
        chapter.get_by_role("button", name="Export progress").first.click()
    assert json.loads(download.value.path().read_bytes()) == VERSION_1


def test_an_import_never_costs_an_answer_without_consent(chapter):
    Card(chapter, "flat-cost-curve").field.fill("mine")
    for content, wanted in [
        (b"[1, 2", "not a progress file"),
        (json.dumps(VERSION_1 | {"version": 2}).encode(), "newer edition"),
        (json.dumps(VERSION_1 | {"answers": {"a": 1}}).encode(), "not a progress file"),
        (b" " * 2_000_001, "over 2 MB"),
    ]:
        import_file(chapter, content)
        expect(chapter.locator(".ann-transfer")).to_contain_text(wanted)
    chapter.once("dialog", lambda dialog: dialog.dismiss())
    import_file(chapter, json.dumps(VERSION_1).encode())
    expect(badge(chapter)).to_have_text("2/10")
    expect(Card(chapter, "flat-cost-curve").field).to_have_value("mine")


def test_a_second_tab_follows_the_first(chapter):
    other = chapter.context.new_page()
    other.goto(chapter.url)
    Card(chapter, "flat-cost-curve").field.fill("typed in the first")
    expect(Card(other, "flat-cost-curve").field).to_have_value("typed in the first")


def test_the_learners_own_parts_go_into_their_network(chapter, visit):
    own = RIGHT.replace(":", ":  # my own update")
    expect(Card(chapter, "descent-update").submit(own)).to_contain_text("Correct")
    card = Card(visit("15-mnist"), "your-own-network")
    card.field.press("End")
    chapter.keyboard.type(" ")
    kept = chapter.evaluate("localStorage['annlab-progress/1/your-own-network']")
    assert "# my own update" in kept


def test_every_solution_passes_in_pyodide(chapter):
    programs = [
        [e.id, e.solution_code()] for e in catalog.exercises() if isinstance(e, CodeExercise)
    ]
    verdicts = chapter.evaluate(
        """async programs => {
            const worker = new Worker("assets/worker.js", {type: "module"}), verdicts = {};
            for (const values of programs) verdicts[values[0]] = await new Promise((done, fail) => {
                worker.onmessage = ({data}) => {
                    if (data.kind === "result") done(JSON.parse(data.json));
                    if (data.kind === "failed") fail(data.message);
                };
                worker.postMessage({target: "annlab.course.page_checks:check", values});
            });
            return verdicts;
        }""",
        programs,
    )
    assert len(verdicts) == len(programs) > 0
    assert {id: verdict for id, verdict in verdicts.items() if not verdict["passed"]} == {}


EVERY_MISTAKE = """
from annlab.course import WriteFunction, catalog
from annlab.course.exercise import diagnosis_of

pairs = [(e, m) for e in catalog.exercises() if isinstance(e, WriteFunction) for m in e.mistakes]
missed = [(e.id, m.__name__) for e, m in pairs if e.check(m, 0).diagnosis != diagnosis_of(m)]
print(f"tried {len(pairs) > 100}, missed {missed}")
"""


def test_mistakes_are_named_in_pyodide_too_although_it_has_no_overflow_flag(visit):
    card = Card(visit("04-activation-functions"), "stable-sigmoid")
    for body, wanted in [
        ("1 / (1 + np.exp(-np.asarray(z)))", "overflows for very negative z"),
        ("1 / (1 + np.e ** -z)", "overflow encountered in power"),
        ("np.exp(-np.logaddexp(0, -z))", "Correct"),
    ]:
        code = f"import numpy as np\ndef sigmoid(z): return {body}"
        expect(card.submit(code)).to_contain_text(wanted)
    expect(card.submit(EVERY_MISTAKE, "Run")).to_contain_text("tried")
    assert card.feedback.text_content().strip() == "tried True, missed []"


def test_typing_loses_nothing_while_a_second_tab_is_open(chapter):
    other = chapter.context.new_page()
    other.goto(chapter.url)
    expect(Card(other, "descent-update").field).to_be_visible()
    other.evaluate("() => { window.saves = 0; Storage.prototype.setItem = () => saves++; }")
    card, typed = Card(chapter, "descent-update"), "# " + "the quick brown fox " * 8 + "jumps"
    card.field.press("ControlOrMeta+a")
    chapter.keyboard.type(typed)
    expect(Card(other, "descent-update").field).to_have_text(typed)
    expect(card.field).to_have_text(typed)
    assert other.evaluate("saves") == 0


SIGMOIDS = [
    "z = np.asarray(z); return 1 / (1 + np.e ** -z)",
    "return 1 / (1 + exp(-np.array(z)))",
    "return 1 / (1 + np.array([2.718281828 ** -v for v in z.ravel()]).reshape(z.shape))",
    "return 1 / (1 + np.array(list(map(exp, -z))))",
    "return 1 / (1 + np.exp(-z / 2) * np.exp(-z / 2))",
    "return 1 / (1 + np.power(np.e, -np.asarray(z)))",
    "return 1 / (1 + exp(-np.clip(z, -500, 500)))",
    "return np.exp(-np.logaddexp(0, -z))",
    "with np.errstate(over='ignore'): return 1 / (1 + exp(-z))",
]


def test_an_overflow_gets_the_same_verdict_as_in_a_notebook(visit):
    card, seen = Card(visit("04-activation-functions"), "stable-sigmoid"), set()
    for body in SIGMOIDS:
        code = f"import numpy as np\nfrom numpy import exp\ndef sigmoid(z):\n    {body}"
        seen.add(summary := page_checks.check("stable-sigmoid", code)["summary"].partition(".")[0])
        expect(card.submit(code).locator("strong")).to_contain_text(summary)
    assert len(seen) >= 2


def test_only_what_a_part_needs_is_carried_forward(visit):
    own = (
        "import numpy as np\nfrom numpy import eye\n\nONE = 1\n"
        "def softmax(z):\n    e = np.exp(z - z.max(1, keepdims=True))\n"
        "    return e / e.sum(1, keepdims=True)  # an old copy\n"
        "def targets(labels, n):\n    return ONE * eye(n)[labels]\n"
        "def output_delta(logits, labels):\n"
        "    return ((softmax(logits) - targets(labels, len(logits[0]))) / len(labels)).tolist()\n"
        "logits = np.zeros((7, 7))\nprint('scratch', output_delta(logits, [0] * 7))\n"
    )
    expect(Card(visit("08-backpropagation"), "output-delta").submit(own)).to_contain_text("Correct")
    card = Card(tab := visit("11-the-training-loop"), "one-epoch")
    card.field.press("ControlOrMeta+End")
    exercise = catalog.find("one-epoch")
    tab.keyboard.insert_text("\n" + exercise.own_code(exercise.solution))
    card.press("Check")
    expect(card.feedback).to_contain_text("Correct")
    code = json.loads(tab.evaluate("localStorage['annlab-progress/1/one-epoch']"))["answer"]
    assert ".tolist()" in code and not re.search("scratch|7, 7|an old copy", code)


def test_small_things_are_in_order(chapter):
    card = Card(chapter, "descent-update")
    expect(card.submit(RIGHT)).to_contain_text("Correct")
    check = card.node.get_by_role("button", name="Check")
    check.press("Enter")
    expect(card.feedback).to_contain_text("Correct")
    expect(check).to_be_focused()
    chapter.once("dialog", lambda dialog: dialog.accept())
    card.press("Start again")
    expect(card.feedback).to_be_empty()
    for code, button in [
        ("print('so far')\nwhile True: pass", "Run"),
        ("def update(a, b, c):\n    print('so far')\n    while True: pass", "Check"),
    ]:
        expect(card.submit(code, button)).to_contain_text("so far")
        card.press("Stop")
        expect(card.feedback).to_contain_text(re.compile(r"so far\s*Stopped"))
    chapter.once("dialog", lambda dialog: dialog.dismiss())
    import_file(chapter, json.dumps(VERSION_1).encode())
    expect(chapter.locator(".ann-transfer")).to_contain_text("Imported 2 answers. Kept 1 of your")
    expect(chapter.locator("#quiz-sign-of-the-slope .ann-why:visible")).to_contain_text("Right")


@pytest.mark.parametrize("granted", [True, False])
def test_storage_is_asked_to_persist_or_else_the_reader_to_export(granted, tab, visit):
    tab.add_init_script(
        f"navigator.storage.persist = async () => (window.asked = true, {json.dumps(granted)})"
    )
    card = Card(visit("07-gradient-descent"), "flat-cost-curve")
    card.field.fill("mine")
    tab.wait_for_function("window.asked")
    expect(card.node.get_by_role("button", name="Export progress")).to_have_count(int(not granted))
