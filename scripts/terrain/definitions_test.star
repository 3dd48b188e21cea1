"""Building, printing, looking up and packing the definitions of terrain."""

load("@std/biomes.star", "biome")
load("../lib/parity.star", "use_vanilla")
load("../lib/terrain.star", "SPACE", "X", "Y", "column", "dimension", "lab", "settings")

d, m = densities, materials
A, B = d.blend_alpha(), d.beardifier()

def test_operators():
    assert.eq(A + B, d.add(A, B))
    assert.eq(1 - A, d.sub(1, A))
    assert.eq(A * 0.5, d.mul(A, 0.5))
    assert.eq(2 / A, d.div(2, A))
    assert.eq(-A, d.negate(A))
    assert.fails(lambda: A + "y", r'such as densities.get\("y"\)')
    assert.fails(lambda: A * ints.constant(2), "got int_provider beside \\*, want a number or a density function")
    assert.fails(lambda: 2 * noises.noise(-3), "such as densities.noise")
    assert.fails(lambda: A + 1e7, "want a number from -1000000 to 1000000")
    assert.fails(lambda: -ints.constant(2), "unknown unary op")

def test_printing_keeps_the_shape_of_a_sum():
    for function, want in [
        (A + B + 1, "A + B + 1.0"),
        (A + (B + 1), "A + (B + 1.0)"),
        ((A - B) * 2 / -A, "(A - B) * 2.0 / -A"),
        (A / (B * -2) - -(-A), "A / (B * -2.0) - -(-A)"),
        (-(A * B) + 1, "-(A * B) + 1.0"),
        (d.add(1, 2) * d.negate(3), "densities.add(1.0, 2.0) * densities.negate(3.0)"),
    ]:
        assert.eq(str(function).replace(str(A), "A").replace(str(B), "B"), want)

def test_a_changed_noise_keeps_its_pattern():
    lab()
    rough = noises.get("lab:rough")
    louder = rough.replace(base_amplitude = 2)
    assert.eq(louder.sample((1, 2, 3)), 2 * rough.sample((1, 2, 3)))
    assert.contains(str(d.shift(louder)), 'noises.get("lab:rough").replace(')

def doubled(function):
    for _ in range(60):
        function = function + function
    return function

def test_a_function_with_too_many_paths_to_write_out():
    huge = doubled(X)
    assert.eq(huge.sample((3, 0, 0)), 3 << 60)
    assert.eq(huge.volume((1, 0, 0), (2, 0, 0)).values(), [1 << 60, 2 << 60])
    assert.eq({huge: "found"}[doubled(X)], "found")
    assert.true(huge != doubled(Y))
    for holder in [huge, d.floor(X, multiple = huge), settings(huge)]:
        assert.contains(str(holder), "graph() shows each once")
        assert.contains(str(holder.graph()), "add (as above)")
        assert.fails(holder.to_json, "would pass the limit")
    assert.true(d.floor(X, multiple = huge).multiple == huge)

def test_volume():
    assert.eq((X + 10 * Y).volume((5, 2, 0), (0, 0, 0), step = (4, 2, 1)).items(), [
        ((0, 0, 0), 0),
        ((0, 2, 0), 20),
        ((4, 0, 0), 4),
        ((4, 2, 0), 24),
    ])
    assert.fails(lambda: X.volume((0, 0, 0), (1, 1, 1), step = 0), "step: got 0, want an int of at least 1")
    assert.fails(lambda: X.volume((-(1 << 31), 0, 0), ((1 << 31) - 1, 9, 9)), "limit of 1048576 samples")

def test_seeds():
    noise = noises.noise(-3)
    for sampled in (noise, d.noise(noise, 1, 1)):
        values = [sampled.sample((1, 2, 3), seed, legacy_random_source = legacy) for seed in range(50) for legacy in (False, True)]
        assert.eq(len(set(values)), 100)
        assert.eq(sampled.sample((1, 2, 3)), values[0])
        assert.eq(sampled.sample((1, 2, 3), seed = "!"), values[2 * 33])
    assert.fails(lambda: noise.sample((1, math.nan, 3)), "want finite coordinates")

def test_an_endless_search_meets_the_budget():
    assert.fails(lambda: d.find_top_surface(-1 - d.abs(Y), d.square(1e6), 0, 1).sample((0, 0, 0)), "budget")

def test_errors_say_where():
    for decode, value, want in [
        (d.decode, {"type": "add", "left": 1, "right": {"type": "ads"}}, "right.type: unknown density function type.*did you mean"),
        (d.decode, {"type": "abs", "input": "lab:gone"}, "input: density function lab:gone does not exist"),
        (d.decode, {"type": "spline", "spline": {"coordinate": 0, "points": [{"location": 0, "value": []}]}}, r"spline.points\[0\].value: got"),
        (d.decode, {"type": "clamp", "input": 0, "min": 1, "max": 0}, "(min|max): got"),
        (noises.decode, {"base_octave": -3, "amplitude_modifiers": [1, 1]}, "amplitude_modifiers: got 2 modifiers"),
        (m.decode, {"type": "sequence", "sequence": [{"type": "hole"}]}, r"sequence\[0\].type: unknown material rule type"),
        (m.decode, {"type": "not", "invert": {"type": "water"}}, "invert: missing offset"),
        (carvers.decode, {"type": "canyon", "probability": 2}, "probability: got 2, want a number from 0 to 1"),
        (biome_sources.decode, {"type": "checkerboard", "biomes": ["lab:gone"]}, r"biomes\[0\]: biome lab:gone does not exist"),
        (biome_sources.decode, {"preset": "moon"}, "preset: got \"moon\""),
        (noise_settings.decode, settings(0).to_json() | {"noise": {"min_y": 8, "height": 16}}, "noise.min_y: got 8, want a multiple of 16"),
        (dimensions.decode, {"type": SPACE.to_json() | {"height": 20}, "generator": {"type": "debug"}}, "type.height: got 20"),
    ]:
        assert.fails(lambda: decode(value), want)

def test_records_are_dicts():
    lab()
    before = settings(X)
    assert.eq(before.replace(noise_router = before.noise_router | {"final_density": Y}), settings(Y))
    assert.fails(lambda: before.replace(noise_router = before.noise_router | {"final_densty": Y}), "did you mean final_density")
    curve = d.spline({"coordinate": X, "points": [(0, 1, 0)]})
    steeper = curve.replace(spline = curve.spline | {"points": [point | {"derivative": 2} for point in curve.spline["points"]]})
    assert.eq(steeper.sample((3, 0, 0)), 7)
    assert.eq(dimension(before).type, SPACE)

def test_a_block_stands_for_its_rule():
    packs.new("lab").add("minecraft:clay", m.bandlands())
    given = m.sequence(["dirt", blocks.get("sand"), "oak_log[axis=x]", "clay"])
    assert.eq(given, m.sequence([m.block("dirt"), m.block("sand"), m.block("oak_log[axis=x]"), m.get("clay")]))
    assert.fails(lambda: m.sequence(["drit"]), r"sequence\[0\]: unknown block minecraft:drit")
    assert.fails(lambda: m.sequence(["lab:gone"]), "material rule lab:gone does not exist")
    assert.fails(lambda: m.decode({"type": "sequence", "sequence": ["dirt"]}), "material rule minecraft:dirt")

def test_a_biome_list_stands_for_its_source():
    want = generators.noise(settings(0), biome_sources.multi_noise(preset = "nether"))
    assert.eq(generators.noise(settings(0), biome_sources.get("nether")), want)
    assert.eq(generators.noise(settings(0), "nether"), want)

def test_rules_and_conditions_share_a_module():
    pack = packs.new("lab")
    both = [pack.add("both", m.bandlands()), pack.add("both", m.hole())]
    cliff = pack.add("cliff", m.steep())
    pack.use()
    own = lambda ids: [id for id in ids if id.startswith("lab:")]
    assert.eq((own(m.ids()), own(m.ids("rule"))), (["lab:both", "lab:cliff"], ["lab:both"]))
    assert.eq([m.get("lab:cliff"), m.decode("lab:cliff"), m.decode({"type": "steep"})], [cliff] * 3)
    assert.eq([m.get("lab:both", kind) for kind in ("rule", "condition")], both)
    assert.fails(lambda: m.get("lab:both"), 'give kind="rule" or kind="condition"')
    assert.fails(lambda: m.get("lab:clif"), "did you mean lab:cliff")

def test_a_pack_holds_a_whole_dimension():
    pack = packs.new("moon")
    dunes = pack.add("dunes", d.noise(pack.add("dunes", noises.noise(-5)), 1, 0))
    top = pack.add("top", m.condition(pack.add("top", m.stone_depth(0, False, 0, "floor")), "sand"))
    made_by = pack.add("dunes", settings(20 + 8 * dunes - Y, top))
    cave = pack.add("cave", carvers.cave(0.5, heights.constant(anchors.absolute(12)), 2, 1, 1, 1, 1, -1))
    dust = pack.add("dust", biome(carvers = [cave, cave.replace(probability = 0.1)]))
    moon = pack.add("moon", dimensions.dimension(pack.add("low", SPACE), generators.noise(made_by, biome_sources.fixed(dust))))
    assert.eq(moon.to_json()["generator"]["settings"], "moon:dunes")
    assert.eq(dust.to_json()["carvers"][0], "moon:cave")
    pack.use()
    assert.contains(dimensions.ids(), "moon:moon")
    assert.eq(dimensions.get("moon:moon"), moon)
    bare = worlds.generate(5, "moon:moon", until = "materials")
    assert.eq(column(bare, 9, 9).index("sand"), math.ceil(19 + 8 * dunes.sample((9, 0, 9), seed = 5)))
    solid = lambda world: world.count((0, 0, 0), (31, 30, 31))["minecraft:stone"]
    assert.lt(solid(worlds.generate(5, "moon:moon")), solid(bare))

def test_a_pack_refuses_what_the_game_would():
    pack = lab()
    for noise in (noises.noise(-3), noises.get("lab:rough").replace(octave_count = 3)):
        assert.fails(lambda: pack.add("it", dimension(settings(d.shift(noise) + 1))), "a noise that has no id.*add the noise first")
    assert.fails(lambda: pack.add("it", biome_sources.the_end()), "has no file of its own")
    assert.fails(lambda: biome(carvers = ["lab:gone"]), "carver lab:gone does not exist")
    pack.add("holed", biomes.decode(biome().to_json() | {"carvers": ["lab:gone"]}))
    assert.fails(pack.use, "carver lab:gone does not exist")

def test_the_games_dimensions():
    use_vanilla()
    assert.eq(dimensions.ids(), ["minecraft:overworld", "minecraft:the_end", "minecraft:the_nether"])
    assert.eq(dimensions.get("nether").generator.settings.id, "minecraft:nether")
    assert.eq(dimensions.get("end").type.id, "minecraft:the_end")
    assert.lt(len(str(dimensions.get("overworld").graph()).splitlines()), 10000)
