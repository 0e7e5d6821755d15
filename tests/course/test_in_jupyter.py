import annlab as ann
from annlab.course import catalog, notebook_checks


def test_a_model_answer_is_typeset_and_not_printed_as_markdown(monkeypatch):
    shown = []
    monkeypatch.setattr(notebook_checks, "show_markdown", shown.append)
    assert not ann.check("flat-cost-curve", "It may be on a saddle.")
    assert shown[0].endswith(f"\n\n{catalog.find('flat-cost-curve').solution_text()}")


def test_a_quiz_marks_each_option_that_has_been_tried():
    _, *rows, feedback = ann.quiz(7).children[0].children
    buttons = [row.children[0] for row in rows]
    buttons[0].click()
    assert "A is not it." in feedback.value
    buttons[1].click()
    assert "B is right." in feedback.value
    assert [button.button_style for button in buttons] == ["danger", "success", ""]
