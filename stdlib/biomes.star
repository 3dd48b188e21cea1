"""Biomes of your own, from nothing or from one of the game's, and four to try things on with no game data.

    load("@std/biomes.star", "demo_world")

    world = demo_world("heath", seed = 7)
    print(world.count((0, 60, 0), (31, 100, 31)))
"""

load("@std/patch.star", "patch", "single")
load("@std/placement.star", "on_cave_ceiling", "on_cave_floor", "on_surface", "under_water", "underground")
load("@std/rock.star", "boulder", "ore")
load("@std/tree.star", "tree")

# The game's decoration steps, in the order that they run.
STEPS = [
    "raw_generation",
    "lakes",
    "local_modifications",
    "underground_structures",
    "surface_structures",
    "strongholds",
    "underground_ores",
    "underground_decoration",
    "fluid_springs",
    "vegetal_decoration",
    "top_layer_modification",
]

# The names that colors takes. The game keeps the first four among a biome's effects, and the others among its attributes.
_EFFECT_COLORS = ["water", "grass", "foliage", "dry_foliage"]
_ATTRIBUTE_COLORS = ["sky", "fog", "water_fog"]

_SPAWNS = "minecraft:gameplay/natural_mob_spawns"

def biome(base = None, *, temperature = None, downfall = None, colors = {}, mobs = {}, attributes = {}, carvers = None, without = [], **steps):
    """Returns a biome that lists placed features under the names of their steps.

        heath = pack.add("heath", biome(underground_ores = [tin], vegetal_decoration = [pines, heather]))
        glade = biome("forest", colors = {"grass": "#8fbf5a"}, mobs = {"creature": [("fox", 8, (2, 4))]}, without = ["wolf"])

    base is a biome, or the id of one, to start from. All else that is given is added to it.
    Without one, a biome has a temperature of 0.7, a downfall of 0.5, and nothing that is not given.

    without names what to leave out of base: placed features, mobs, and whole steps or categories
    of mobs. So to replace a step, name it here and give the new one.

    colors has any of water, grass, foliage, dry_foliage, sky, fog and water_fog, each as "#rrggbb".
    mobs has a list for each category, such as creature or monster, of (mob, weight, group). A group is
    a number or (least, most), and is 1 if left out. A mob that base has in that category is replaced.
    attributes has any other of the game's, as in {"gameplay/snow_golem_melts": True}.
    carvers are those that cut generated terrain in it, in place of base's: a list of carvers and ids, or a #tag.
    """
    for step in steps:
        if step not in STEPS:
            fail("got the step %r, want one of %s" % (step, ", ".join(STEPS)))
    for name in colors:
        if name not in _EFFECT_COLORS + _ATTRIBUTE_COLORS:
            fail("got the color %r, want one of %s" % (name, ", ".join(_EFFECT_COLORS + _ATTRIBUTE_COLORS)))
    if base == None:
        base = biomes.biome([], 0.7, 0.5, has_precipitation = True)
    elif type(base) == "string":
        base = biomes.get(base)
    dropped = _names_in(base, without)

    changes = {"features": _steps(base, steps, dropped)}
    if temperature != None:
        changes["temperature"] = temperature
    if downfall != None:
        changes["downfall"] = downfall
        changes["has_precipitation"] = downfall > 0
    if carvers != None:
        changes["carvers"] = carvers
    effects = {name + "_color": colors[name] for name in colors if name in _EFFECT_COLORS}
    if effects:
        changes["effects"] = (base.effects or {"water_color": "#3f76e4"}) | effects
    settings = {"visual/%s_color" % name: colors[name] for name in colors if name in _ATTRIBUTE_COLORS}
    spawns = _spawns(base, mobs, dropped)
    if spawns != _spawns_of(base):
        settings[_SPAWNS] = _with_spawns(base, spawns)
    if settings or attributes:
        changes["attributes"] = (base.attributes or {}) | settings | attributes
    return base.replace(**changes)

def mobs_of(biome):
    """Returns the mobs of a biome, or of the one with an id, in the form that biome() takes them."""
    spawns = _spawns_of(biomes.get(biome) if type(biome) == "string" else biome)
    return {category: [(s["type"], s["weight"], _group(s["count"])) for s in spawns[category]] for category in spawns}

def _group(count):
    if type(count) == "dict" and _id(count["type"]) == "minecraft:uniform":
        return count["min_inclusive"], count["max_inclusive"]
    return count

def _id(named):
    """Returns the full id of a name or of a definition, and None for a definition that has none."""
    if type(named) != "string":
        return getattr(named, "id", None)
    return named if ":" in named else "minecraft:" + named

def _list(value):
    return list(value) if type(value) in ("list", "tuple") else [value]

def _names_in(base, names):
    """Returns the full ids of some names, each of which must be of something that base has."""
    spawns = _spawns_of(base)
    known = STEPS + spawns.keys() + [s["type"] for listed in spawns.values() for s in listed]
    known = [_id(each) for each in known + [placed for step in base.features for placed in _list(step)]]
    for name in _list(names):
        if _id(name) == None or _id(name) not in known:
            fail("without: got %r, want a step, or a placed feature, a mob or a category of mobs that the base has" % (name,))
    return [_id(name) for name in _list(names)]

def _steps(base, added, dropped):
    steps = list(base.features) + [[] for _ in STEPS[len(base.features):]]
    for number, name in enumerate(STEPS):
        old = steps[number]
        if _id(name) in dropped:
            old = []
        elif type(old) != "string":  # which is a #tag
            old = [placed for placed in _list(old) if _id(placed) not in dropped]
        steps[number] = _extended(old, added[name], name) if name in added else old
    return steps

def _extended(old, new, step):
    if not old:
        return new
    if type(old) == "string":
        fail("the base gives %s as the tag %s; add to that tag, or name the step in without" % (step, old))
    listed = [_id(placed) for placed in old]
    return old + [placed for placed in _list(new) if _id(placed) == None or _id(placed) not in listed]

def _spawn_setting(biome):
    settings = {_id(name): value for name, value in (biome.attributes or {}).items()}
    return settings.get(_SPAWNS, {"modifier": "overlay", "argument": {"spawns_by_category": {}, "spawn_costs": {}}})

def _spawns_of(biome):
    setting = _spawn_setting(biome)
    return setting.get("argument", setting).get("spawns_by_category", {})

def _with_spawns(biome, spawns):
    setting = _spawn_setting(biome)
    if "argument" in setting:
        return setting | {"argument": setting["argument"] | {"spawns_by_category": spawns}}
    return setting | {"spawns_by_category": spawns}

def _spawns(base, added, dropped):
    if type(added) != "dict":
        fail('mobs: got %s, want a dict of lists, as in {"creature": [("fox", 8, (2, 4))]}' % type(added))
    spawns = {}
    for category, listed in _spawns_of(base).items():
        spawns[category] = [s for s in listed if _id(category) not in dropped and _id(s["type"]) not in dropped]
    for category, listed in added.items():
        new = [_spawn(entry) for entry in _list(listed)]
        replaced = [s["type"] for s in new]
        spawns[category] = [s for s in spawns.get(category, []) if _id(s["type"]) not in replaced] + new
    return spawns

def _spawn(entry):
    if type(entry) not in ("list", "tuple") or len(entry) not in (2, 3) or type(entry[0]) != "string":
        fail('mobs: got %r, want (mob, weight) or (mob, weight, group), as in ("fox", 8, (2, 4))' % (entry,))
    group = entry[2] if len(entry) == 3 else 1
    ends = _list(group)
    if type(group) in ("int", "list", "tuple"):
        if len(ends) not in (1, 2) or ends[0] < 1 or ends[-1] < ends[0]:
            fail("mobs: got a group of %r for %s, want at least 1, or (least, most)" % (group, entry[0]))
        group = ends[0] if ends[0] == ends[-1] else ints.uniform(*ends)
    return {"type": _id(entry[0]), "weight": entry[1], "count": group}

# The demonstration biomes, each with the preset that suits it.
DEMOS = {"heath": "hills", "woods": "hills", "lagoon": "shore", "grotto": "caves"}

def demo_pack(carvers = []):
    """Returns a pack, in the namespace demo, of the biomes heath, woods, lagoon and grotto and their features.

    Each biome lists the given carvers, which only generated terrain runs.
    """
    pack = packs.new("demo", "Demonstration biomes")
    add = pack.add
    ores = [
        add("coal", underground(12, 16, 96) | ore("coal_ore", 14)),
        add("iron", underground(9, -32, 64, peak = True) | ore("iron_ore", 8)),
        add("diamond", underground(5, anchors.above_bottom(-64), anchors.above_bottom(64), peak = True) | ore("diamond_ore", 6, hidden = 0.5)),
    ]
    grass = add("grass", on_surface(3) | patch({"short_grass": 5, "fern": 1}))
    add("heath", biome(
        carvers = carvers,
        temperature = 0.5,
        local_modifications = [add("boulders", on_surface(0.5) | boulder())],
        underground_ores = ores,
        vegetal_decoration = [
            add("pines", on_surface(0.75) | tree("spruce")),
            add("heather", on_surface(2) | patch({"allium": 4, "azure_bluet": 1}, tries = 32)),
            grass,
        ],
    ))
    mixed = features.weighted_random_selector([(tree("oak"), 5), (tree("birch"), 4), (tree("oak", "branching"), 1)])
    add("woods", biome(
        carvers = carvers,
        downfall = 0.8,
        underground_ores = ores,
        vegetal_decoration = [
            add("mixed_trees", on_surface(5) | mixed),
            add("bluebells", on_surface(1) | patch("cornflower")),
            grass,
        ],
    ))
    add("lagoon", biome(
        carvers = carvers,
        temperature = 0.9,
        underground_ores = ores,
        vegetal_decoration = [
            add("shade_trees", on_surface(1) | tree("jungle", "umbrella", on = ["sand", "grass_block"])),
            add("seagrass", under_water(4) | patch("seagrass", within = "water")),
            add("pickles", under_water(2, min_depth = 3) | single("sea_pickle[pickles=3]", within = "water")),
            add("dune_grass", on_surface(3) | patch("short_dry_grass")),
        ],
    ))
    add("grotto", biome(
        carvers = carvers,
        underground_ores = ores,
        underground_decoration = [
            add("crystals", on_cave_floor(24) | single("amethyst_cluster")),
            add("roots", on_cave_ceiling(16) | patch("hanging_roots", tries = 12, radius = 3)),
        ],
        vegetal_decoration = [grass],
    ))
    return pack

def demo_world(name = "heath", seed = 0, chunks = "-1..1,-1..1"):
    """Loads demo_pack, and returns a world of one of its biomes with some chunks decorated.

    chunks is as for world.decorate; with [] the world is left bare.
    """
    if name not in DEMOS:
        fail("got the biome %r, want one of %s" % (name, ", ".join(DEMOS)))
    demo_pack().use()
    world = worlds.preset(DEMOS[name], seed = seed, biome = "demo:" + name)
    if chunks:
        world.decorate(chunks)
    return world
