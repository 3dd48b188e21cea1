"""The game's own noises, noise routers and biomes, at recorded points."""

load("../lib/parity.star", "read_json", "reference", "use_vanilla")
load("../lib/terrain.star", "cell_biome")

def recorded(name):
    use_vanilla()
    cases = read_json(reference("recorded/terrain/26.3/" + name + ".json"))
    assert.gt(len(cases), 0)
    return cases

def test_noises():
    """recorded: noises.noise gives the game's bits, out to the world's border."""
    for case in recorded("noises"):
        got = noises.get(case["noise"]).sample((case["x"], case["y"], case["z"]), seed = int(case["seed"]))
        assert.eq(got, math.f32(case["value"]), str(case))

def test_routers():
    """recorded: every function of all seven noise_settings.noise_settings gives the game's bits at a point.

    Their values rest on densities.add, densities.sub, densities.mul, densities.min, densities.max,
    densities.abs, densities.squeeze, densities.clamp, densities.lerp, densities.constant, densities.gradient,
    densities.noise, densities.shift_a, densities.shift_b, densities.old_blended_noise, densities.spline,
    densities.range_choice, densities.interpolated and densities.find_top_surface, among others.
    """
    for case in recorded("router"):
        settings = noise_settings.get(case["settings"])
        functions = settings.noise_router | {"aquifers." + name: f for name, f in (settings.aquifers or {}).items()}
        at = (case["x"], case["y"], case["z"])
        for name, want in case["values"].items():
            got = functions[name].sample(at, seed = int(case["seed"]), legacy_random_source = settings.legacy_random_source)
            assert.eq(got, math.f32(want), "%s of %s at %s" % (name, settings.id, at))

def test_biomes():
    """recorded: biome_sources.multi_noise with the Nether's biome_sources.biome_list, and biome_sources.the_end."""
    generated = {}
    for case in recorded("biomes"):
        key = (int(case["seed"]), case["dimension"])
        if key not in generated:
            generated[key] = worlds.generate(until = "biomes", *key)
        assert.eq(cell_biome(generated[key], case["quart_x"], case["quart_z"]), case["biome"], str(case))
