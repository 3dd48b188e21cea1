"""Placed features, modifiers and providers that the game ran on flat chunks, from ObsidianMC/Obsidian."""

load("../lib/parity.star", "read_json", "reference", "use_vanilla")
load("../lib/recordings.star", "flat_world")

def _settings(kind):
    """Lists each case of a kind, with its world and its stream."""
    use_vanilla()
    file, settings = read_json(reference("recorded/placed/cases.json")), []
    for case in file[kind]:
        seed = case.get("seed", 0)
        world = flat_world(seed = seed, biome = case.get("biome", "plains"), **file["worlds"][case["world"]])
        for x, y, z, state in case.get("edits", []):
            world.set((x, y, z), state)
        if "random_seed" in case:
            stream = streams.legacy(case["random_seed"])
        else:
            stream = streams.decoration(seed, case["chunk"], case["step"], case["index"])
        settings.append((case, world, stream))
    return settings

def _assert_as_recorded(case, got):
    kept = [key for key in got if key in case]
    assert.eq({key: got[key] for key in kept}, {key: case[key] for key in kept}, case.get("name") or case["feature"])

def test_cases():
    """recorded: the result, the next random value, and where they were kept, the changes and marks of 78 placements."""
    settings = _settings("cases")
    assert.eq(len(settings), 78)
    for case, world, stream in settings:
        level = streams.xoroshiro(case["region_seed"]) if "region_seed" in case else None
        placed = placed_features.decode(case["feature"])
        run = world.place(placed, case.get("origin"), case["chunk"], stream, level_stream = level, biome_filter = "strict")
        _assert_as_recorded(case, {
            "placed": run.placed,
            "next_int": stream.next_int(),
            "region_next_int": level and level.next_int(),
            "changes": sorted([list(pos) + [str(after)] for pos, _, after in run.changes], key = lambda cell: (cell[2], cell[0], cell[1])),
            "marks": [list(pos) for pos in world.marks()],
        })

def test_probes():
    """recorded: the positions of a modifier or the state of a provider, and the next random value, 39 times."""
    settings = _settings("probes")
    assert.eq(len(settings), 39)
    for case, world, stream in settings:
        if "modifier" in case:
            assert.eq([list(pos) for pos in modifiers.decode(case["modifier"]).apply(stream, world, case["origin"])], case["positions"], case["name"])
        else:
            state = states.decode(case["provider"]).sample(stream, world, case["origin"], optional = True)
            assert.eq(state and str(state), case.get("state"), case["name"])
        assert.eq(stream.next_int(), case["next_int"], case["name"])
