from annlab.course import WriteFunction


def starter(f, x): ...


def solution(f, x):
    return f(f(x))


def once(f, x):
    """This applies f only once."""
    return f(x)


def cases(rng):
    for _ in range(3):
        shift = rng.normal()
        yield {"f": lambda x, shift=shift: 2 * x + shift, "x": rng.normal(size=2)}


exercise = WriteFunction(
    title="Twice",
    statement="Apply `f` to `x` two times over.",
    name="update",  # As in descent-update, on purpose.
    starter=starter,
    solution=solution,
    cases=cases,
    mistakes=[once],
    hints=["Call it.", "Call it again."],
)
