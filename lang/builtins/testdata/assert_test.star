"""Expected values: specified by the reference page of assert."""

def message(fn, *args, **kwargs):
    return assert.fails(lambda: fn(*args, **kwargs))

def test_fails_can_itself_fail():
    # Everything else here rests on assert.fails and assert.eq, so fail() judges them.
    for broken in (
        lambda: assert.fails(lambda: 1),
        lambda: assert.fails(lambda: fail("apple"), "pear"),
        lambda: assert.eq(1, 2),
    ):
        if not assert.fails(broken).startswith("assert."):
            fail("an assertion passed")

def test_checks_that_hold():
    assert.eq([1, {"a": 2.0}], [1, {"a": 2}])
    assert.ne(1, "1")
    assert.lt(1, 2)
    assert.le(2, 2)
    assert.gt("b", "a")
    assert.ge(2, 2)
    assert.true([0])
    assert.false("")
    assert.contains({"a": 1}, "a")
    assert.near(0.1 + 0.2, 0.3)
    assert.near(10, 12, tolerance = 2)
    assert.near(math.inf, math.inf)

def test_messages():
    assert.eq(message(assert.eq, 1, 2, "seed 7"), "assert.eq: seed 7: got 1, want 2")
    assert.eq(message(assert.ne, 1, 1), "assert.ne: got 1, want anything but 1")
    assert.eq(message(assert.lt, 2, 2), "assert.lt: got 2, want less than 2")
    assert.eq(message(assert.le, 3, 2), "assert.le: got 3, want at most 2")
    assert.eq(message(assert.gt, 2, 2), "assert.gt: got 2, want more than 2")
    assert.eq(message(assert.ge, 1, 2), "assert.ge: got 1, want at least 2")
    assert.eq(message(assert.true, []), "assert.true: got [], want a true value")
    assert.eq(message(assert.false, 1), "assert.false: got 1, want a false value")
    assert.eq(message(assert.contains, "abc", "d"), 'assert.contains: got "abc", want it to contain "d"')
    assert.eq(message(assert.near, 1, 1.5, 0.1), "assert.near: got 1, want 1.5 within 0.1")
    assert.contains(message(assert.near, math.nan, 0, math.inf), "got NaN")

def test_first_difference():
    rows = [{"pos": (i, 0, 0)} for i in range(500)]
    changed = rows[:400] + [{"pos": (400, 9, 0)}] + rows[401:]
    text = message(assert.eq, changed, rows)
    assert.contains(text, 'first difference at [400]["pos"][1]: got 9, want 0')
    assert.lt(len(text), 1000)
    assert.contains(message(assert.eq, rows[:-1], rows), 'at [499]: got nothing, want {"pos": (499, 0, 0)}')
    assert.contains(message(assert.eq, {"a": rows, "b": 1}, {"a": rows}), 'at ["b"]: got 1, want nothing')
    assert.contains(message(assert.eq, "a" * 999 + "b", "a" * 999 + "c"), 'aab", want ...aaa')

def test_deep_values_compare():
    def nest(x):
        for _ in range(50):
            x = [x]
        return x

    assert.eq(nest(1), nest(1))
    assert.contains(message(assert.eq, nest(1), nest(2)), "got 1, want 2")
