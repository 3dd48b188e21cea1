"""Features that the game placed in small scenes, from ferrislabs/rspigot."""

load("../lib/parity.star", "read_json", "reference", "use_vanilla")
load("../lib/recordings.star", "flat_world", "scene_digest")

def _feature(id):
    """Returns a feature as the recorder had it, which for a pale oak is without the moss patch that it looks up."""
    feature = features.get(id)
    if id.startswith("minecraft:pale_oak"):
        packs.use(vanilla = "none")
        feature = feature.replace(decorators = [decorator.replace() for decorator in feature.decorators])
        use_vanilla()
    return feature

def test_scenes():
    """recorded: the number of changed blocks, and a hash of them, for each of 774 seeds and scenes."""
    use_vanilla()
    replayed = 0
    for group in read_json(reference("recorded/scenes.json"))["groups"]:
        feature, terrain = _feature(group["feature"]), flat_world(group["layers"], biome = "plains")
        for fill in group.get("fills", []):
            low, high = zip(fill["x"], fill["y"], fill["z"])
            terrain.fill(low, high, fill["block"])
        for case in group["cases"]:
            run = terrain.fork(seed = case["seed"]).place(feature, group["origin"], (0, 0), streams.xoroshiro(case["seed"]))
            got = scene_digest(run.changes, group["properties"], group["y_band"])
            assert.eq(got, (case["count"], int(case["fnv"], 16)), (group["feature"], group["scene"], case["seed"]))
            replayed += 1
    assert.eq(replayed, 774)
