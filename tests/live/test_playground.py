import base64
import json

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import annlab as ann
from annlab.live import Playground
from annlab.live.settings import DEFAULTS, FEATURES, SETTINGS, read_state
from annlab.site.book import read_book

quick = settings(
    derandomize=True, deadline=None, database=None, max_examples=60, phases=[Phase.generate]
)
POINTS = "_".join(f"{k / 10 - 0.6:.1f},{(-1) ** k * 0.5},{k % 3}" for k in range(12))
STATES = st.fixed_dictionaries(
    {name: st.sampled_from(s.options) for name, s in SETTINGS.items() if s.options}
    | {
        "points": st.just(POINTS),
        "layers": st.sampled_from(["", "1", "4,2", "8,8,8,8,8,8"]),
        "features": st.lists(st.sampled_from(list(FEATURES)), min_size=1, unique=True).map(
            ",".join
        ),
    }
).map(lambda state: "&".join(f"{name}={value}" for name, value in state.items()))


def run(state, epochs):
    playground = Playground()
    playground.respond({"action": "reset", "state": state})
    for _ in range(epochs):
        for runner in playground.runners:
            runner.advance()
    return playground


@quick
@given(STATES)
def test_any_settings_can_be_drawn_and_their_script_gives_the_same_run(state):
    playground = run(state, epochs=7)
    reply = playground.respond({"action": "script", "state": state})
    assert "nan" not in json.dumps(reply["frame"], allow_nan=False).lower()
    runner, names = playground.runners[0], {}
    if runner.history.diverged:
        assert "diverged in epoch" in reply["frame"]["readout"]
        with pytest.raises(ann.DivergenceError):
            exec(reply["script"], names)
        return
    exec(reply["script"], names)
    assert names["history"].validation_loss == runner.history.validation_loss
    assert np.array_equal(names["net"].theta, runner.network.theta)


@quick
@given(st.sampled_from([name for name in SETTINGS if name != "names"]), st.text())
def test_no_text_from_a_link_reaches_the_script(name, text):
    state, *_ = read_state(f"{name}={text}")
    assert all(
        set(value) <= set("abcdefghijklmnopqrstuvwxyzABCDGLMNPRS0123456789.,_-")
        for value in state.values()
    )


@pytest.mark.parametrize(
    ("state", "note"),
    [
        ("rate=__import__('os')", "Ignored"),
        ("layers=4,2%0A", "Ignored"),
        ("layers=" + "8," * 6 + "8", "Ignored"),
        ("b.data=xor&%%%", "Ignored"),
        ("v=2&rate=1", "another edition"),
        ("rate=1&" * 5000, "over 20,000 characters"),
    ],
    ids=range(6),
)
def test_a_bad_link_falls_back_with_a_message(state, note):
    reply = Playground().respond({"action": "reset", "state": state})
    assert note in reply["note"] and read_state(state)[0] == DEFAULTS
    assert set(reply["changes"].values()) == {None}


def prepared_states(page):
    links = [span["target"] or "" for span, _ in page.spans]
    return [link.partition("#")[2] for link in links if link.startswith("playground.md#")]


def test_every_prepared_state_in_the_book_is_sound():
    states = [state for page in read_book().pages for state in prepared_states(page)]
    assert len(states) >= 6
    assert [notes for state in states if (notes := read_state(state)[1])] == []


def test_a_view_setting_does_not_restart_the_run_but_any_other_does():
    playground = run("", epochs=3)
    for state, shown in [("show=both&surface=discrete", "Epoch 3"), ("rate=1", "Epoch 0")]:
        assert shown in playground.respond({"action": "show", "state": state})["frame"]["readout"]


def test_too_few_points_for_the_share_are_still_split():
    for share in SETTINGS["share"].options:
        points = "_".join(f"0.{k},0,{int(k == 0)}" for k in range(10))
        assert run(f"data=own&points={points}&share={share}", 1).runners[0].history.epochs == 1


def upload(text, encoding="utf-8"):
    file = base64.b64encode(text.encode(encoding)).decode()
    return Playground().respond({"action": "upload", "state": "", "file": file})


def test_a_csv_gives_the_same_points_however_it_was_saved():
    rows = [(k + 0.5, k % 4, ["süß", "sour"][k % 2]) for k in range(12)]
    clean = "a,b,taste\n" + "".join(f"{a},{b},{c}\n" for a, b, c in rows)
    excel = "Tasting\n\n" + clean.replace(",", ";").replace(".", ",").replace("\n", "\r\n")
    state = upload(clean)["changes"]
    assert state["points"].startswith("-1.3,-1.3,1_-1.06,-0.43,0_")
    assert SETTINGS["points"].allows(state["points"])
    assert upload(excel, "cp1252")["changes"] == upload(clean, "utf-8-sig")["changes"] == state


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("a,b\n1,2\n", "three columns"),
        ("a,b,c\n1,2,3\n4,,6\n", "Line 3 has a gap under b"),
        ("a,b,c\n" + "1,2,3\n" * 1001, "at most 1,000"),
        ("a,b,c\n" + "".join(f"1,2,{name}\n" for name in "vwxyz"), "5 classes"),
    ],
    ids=range(4),
)
def test_a_csv_that_does_not_fit_changes_nothing(text, note):
    reply = upload(text)
    assert note in reply["note"] and reply["changes"] == {}


def test_the_things_to_try():
    states = prepared_states(read_book().by_name["playground"])
    xor, linear, zeros, wild, race, overfit = (run(state, 300).runners for state in states)
    assert min(runners[0].history.loss[-1] for runners in (xor, linear, zeros)) > 0.65
    assert run(f"{states[0]}&features=x1,x2,x1x2", 300).runners[0].history.loss[-1] < 0.3
    assert wild[0].history.diverged
    assert race[1].history.loss[-1] < race[0].history.loss[-1] / 5
    assert overfit[0].history.validation_loss[-1] > 2 * overfit[1].history.validation_loss[-1]


def test_a_csv_of_three_classes_sets_the_controls_and_the_legend():
    reply = upload(
        "a,b,kind\n" + "".join(f"{k},{k % 5},{['ant', 'bee', 'cat'][k % 3]}\n" for k in range(14))
    )
    assert (reply["changes"]["classes"], reply["changes"]["names"]) == ("3", "ant,bee,cat")
    dots = [mark for mark in reply["frame"]["panels"][0]["marks"] if mark["kind"] == "dots"]
    assert [mark["label"] for mark in dots if mark["label"]] == ["ant", "bee", "cat"]
    assert sum(len(mark["x"]) for mark in dots) == 14


@pytest.mark.parametrize("epochs", [0, 6, 300])
def test_the_script_stops_where_the_playground_is(epochs):
    state = "patience=5&rate=3&names=__import__"
    playground, names = run(state, epochs), {}
    script = playground.respond({"action": "script", "state": state})["script"]
    exec(script, names)
    assert np.array_equal(names["net"].theta, playground.runners[0].network.theta)
    assert "__import__" not in script
