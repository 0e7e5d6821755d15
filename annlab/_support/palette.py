"""The book's colours: Okabe and Ito's, moved until colour-blind readers can tell all ten apart."""

# Class number k is drawn in the k-th colour. figure.css adjusts them for the dark theme.
COLORS = {
    "blue": "#0072b2",
    "orange": "#e08a00",
    "green": "#42a780",
    "purple": "#a586c6",
    "red": "#cd5b0a",
    "sky": "#66bbff",
    "yellow": "#dbc137",
    "brown": "#824e30",
    "grey": "#787277",
    "ink": "#222832",
}
