"""Expected values: specified by the docstrings of text.star."""

load("@std/text.star", "bar", "table")

def test_table_aligns_numbers_right():
    got = table([("stone", 1200, 0.5), ("größe", 7, 12.125)], header = ["block", "n", "share"])
    assert.eq(got.split("\n"), [
        "block     n  share",
        "stone  1200   0.50",
        "größe     7  12.12",
    ])

def test_table_fills_short_rows():
    assert.eq(table([["a", "b"], ["ccc"]]), "a    b\nccc")
    assert.eq(table([]), "")

def test_bar_is_clamped():
    assert.eq([bar(n, 10, width = 4) for n in (-1, 5, 10, 99)], ["", "##", "####", "####"])
    assert.eq(bar(1, 0), "")
