from annlab.course import WriteFunction, earlier

update = earlier("descent-update")


def starter(theta, g): ...


def solution(theta, g):
    return update(update(theta, g, 0.25), g, 0.25)


def cases(rng):
    for size in [1, 2, 3]:
        yield {"theta": rng.normal(size=size), "g": rng.normal(size=size)}


exercise = WriteFunction(
    title="Two steps",
    statement="Take two steps down a constant slope, at a rate of 0.25.",
    name="two_steps",
    given=[update],
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[],
    hints=["Use `update`.", "Use it again."],
)
