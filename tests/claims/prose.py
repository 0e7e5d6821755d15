def says(page, words):
    """Return whether the page's prose has these words, wherever its lines break.

    Work a number out with the package or the chapter's code, and format it into the words. Then
    the test fails if either the code or the sentence changes.
    """
    prose = " ".join(block.text for block in page.blocks if block.kind != "code")
    return words in " ".join(prose.split())
