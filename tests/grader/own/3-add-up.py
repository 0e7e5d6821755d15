from annlab.course import WorkOut

exercise = WorkOut(
    title="A sum",
    statement="What is <<a>> + <<b>>?",
    numbers=lambda rng: {"a": rng.integers(10**8, 10**9), "b": rng.integers(10**8, 10**9)},
    solution=lambda a, b: a + b,
    mistakes=[],
    hints=["Start from the right.", "Carry."],
)
