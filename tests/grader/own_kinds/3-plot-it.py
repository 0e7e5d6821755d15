from annlab.course import ByHand, Part

exercise = ByHand(
    title="Plot the loss",
    statement="Plot the loss against the epoch.",
    starter="# Your plot goes here.",
    model_answer="A falling curve, with both axes labelled.",
    parts={"the curve": Part(1), "labels": Part(1)},
    hints=[],
)
