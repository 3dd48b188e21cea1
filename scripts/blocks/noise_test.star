"""State providers that follow a noise.

The recorded probes fix the noise itself. Here states.noise serves as a gauge of it, for the rules of the other two.
"""

load("../lib/parity.star", "MAX_INT", "MIN_INT", "about_to_draw", "assert_replays")

NOISE = {"base_octave": -3, "octave_count": 2}
SLOW = {"base_octave": -5}
MARKS = blocks.states("note_block")
PLACES = [(x * 37 - 200, x + z, z * 53 - 100) for x in range(8) for z in range(6)]

def _gauge(n, noise = NOISE, scale = 0.25, seed = 7):
    """Returns a function from a position to which of n equal parts of -1 to 1 the noise lies in."""
    provider = states.noise(seed, noise, scale, MARKS[:n])
    return lambda at: MARKS.index(provider.sample(streams.legacy(0), at = at))

def test_noise_has_its_own_seed():
    """specified: states.noise draws nothing, and follows its own seed and not the world's."""
    provider, other = states.noise(7, NOISE, 0.25, MARKS[:64]), worlds.flat("air", seed = 99)
    assert_replays(lambda s: provider.sample(s, other, PLACES[3]), lambda s: MARKS[_gauge(64)(PLACES[3])], times = 1)
    assert.ne([_gauge(64)(at) for at in PLACES], [_gauge(64, seed = 8)(at) for at in PLACES])

def test_noise_is_clamped():
    """specified: however loud the noise or far the position, states.noise picks one of its states."""
    loud = _gauge(3, {"base_octave": -3, "base_amplitude": 1000000})
    assert.eq(set([loud(at) for at in PLACES]), set([0, 2]))
    for scale in [1e-30, 1e30]:
        assert.lt(_gauge(3, scale = scale)((MAX_INT, 0, MIN_INT)), 3)

def test_normalize():
    """specified: in states.noise, unnormalized octaves are louder by (2^n - 1) / 2^(n - 1), and "legacy" is the old scaling."""
    for noise, amplitude in [(NOISE | {"normalize": False}, 1.5), (SLOW | {"normalize": "legacy"}, 0.955388882960065)]:
        plain = noise | {"normalize": True}
        got, want, other = [[gauge(at) for at in PLACES] for gauge in [_gauge(200, n) for n in [noise, plain | {"base_amplitude": amplitude}, plain]]]
        assert.eq(got, want)
        assert.ne(got, other)
        assert.eq(states.noise(7, noise, 1.0, ["stone"]).to_json()["noise"], noise)

def test_noise_scales_doubles():
    """specified: states.noise multiplies as doubles, so neighbours past 2^24 stay apart."""
    gauge = _gauge(1000, scale = 1.0)
    assert.ne(gauge((1 << 28, 0, 0)), gauge(((1 << 28) + 2, 0, 0)))

def test_noise_threshold():
    """specified: below its threshold states.noise_threshold picks a low state; elsewhere it draws a float, and perhaps a high one."""
    low, high, default = MARKS[:2], MARKS[2:5], MARKS[5]
    provider, gauge = states.noise_threshold(7, NOISE, 0.25, 0.0, 0.5, default, low, high), _gauge(2)
    assert.eq(set([gauge(at) for at in PLACES[:12]]), set([0, 1]))
    for at in PLACES[:12]:
        def rule(s):
            if gauge(at) == 0:
                return low[s.next_int(2)]
            return high[s.next_int(3)] if s.next_float() < 0.5 else default

        assert_replays(lambda s: provider.sample(s, at = at), rule, times = 2)

def test_dual_noise():
    """specified: in states.dual_noise the slow noise sets how many candidates there are, and what each is."""
    provider = states.dual_noise(7, NOISE, 0.25, MARKS[:40], SLOW, 0.5, (2, 9))
    variety, candidate = _gauge(8, SLOW, 0.5), _gauge(40, SLOW, 0.5)
    for x, y, z in PLACES:
        k = _gauge(2 + variety((x, y, z)))((x, y, z))
        stream = streams.legacy(0)
        assert.eq((provider.sample(stream, at = (x, y, z)), stream.draws), (MARKS[candidate((x + 54545 * k, y, z + 34234 * k))], 0))

def test_slow_noise_scales_floats():
    """specified: states.dual_noise multiplies its slow coordinates as floats, so neighbours past 2^24 fall together."""
    provider = states.dual_noise(7, NOISE, 1.0, MARKS[:1000], NOISE, 1.0, 1)
    assert.eq(*[provider.sample(streams.legacy(0), at = ((1 << 28) + dx, 0, 0)) for dx in [0, 2]])

def test_fields():
    """specified: a scale is above 0, a list of states is not empty, and variety lies in 1 to 64 in any of three forms."""
    dual = states.dual_noise(7, NOISE, 1.0, ["stone"], SLOW, 1.0, 3)
    assert.eq([dual.replace(variety = form) for form in [[3, 3], {"min_inclusive": 3, "max_inclusive": 3}]], [dual, dual])
    for field, bad in [
        ("scale", 0.0),
        ("slow_scale", -1.0),
        ("states", []),
        ("variety", 0),
        ("variety", [1, 65]),
        ("variety", [3, 2]),
        ("noise", {"base_octave": 33}),
        ("noise", {"base_octave": 0, "normalize": "old"}),
        ("noise", {"base_octave": 0, "amplitude_modifiers": [1.0, 1.0]}),
    ]:
        assert.fails(lambda: dual.replace(**{field: bad}), field)

def test_threshold_ties():
    """specified: in states.noise_threshold a noise equal to the threshold is not low, and a draw equal to the chance is not high."""
    silent = {"base_octave": 0, "amplitude_modifiers": [0.0]}
    provider = states.noise_threshold(7, silent, 1.0, 0.0, 0.5, "stone", ["dirt"], ["clay"])
    assert.eq(provider.sample(about_to_draw(0.5)), blocks.get("stone"))
