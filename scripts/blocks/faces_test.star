"""Sturdy faces, those of dynamic shapes included."""

load("../lib/parity.star", "asked")

SIX = ["down", "up", "north", "south", "west", "east"]

def _faces(state):
    world = worlds.flat("air").scripted(blocks = state)
    return [face for face in SIX if predicates.has_sturdy_face(face).test(world)]

def test_full_faces():
    """specified: predicates.has_sturdy_face asks about the named face of the block's support shape."""
    for state, want in {
        "stone": SIX,
        "glass": SIX,
        "soul_sand": SIX,
        "oak_leaves": [],
        "water": [],
        "oak_fence": [],
        "oak_slab[type=top]": ["up"],
        "farmland": ["down"],
        "oak_stairs[facing=east]": ["down", "east"],
        "oak_trapdoor[open=true,facing=north]": ["south"],
    }.items():
        assert.eq(_faces(state), want, state)

def test_three_kinds_of_support():
    """specified: a fence holds at its centre only, and a hopper by its rim only."""
    for state, want in {"stone": ["full", "center", "rigid"], "oak_fence": ["center"], "hopper": ["rigid"], "poppy": []}.items():
        assert.eq([kind for kind in ["full", "center", "rigid"] if blocks.get(state).is_sturdy("up", kind)], want, state)

def test_dynamic_shapes():
    """specified: with no block entity and no entity to collide, predicates.has_sturdy_face finds a shulker box shut and a moving piston empty."""
    for id in blocks.ids():
        if id.endswith("shulker_box"):
            assert.eq([_faces(state) for state in blocks.states(id)], [SIX] * 6)
    for id in ["moving_piston", "bamboo", "pointed_dripstone", "sulfur_spike", "powder_snow"]:
        assert.eq([state for state in blocks.states(id) if _faces(state)], [])
    for state in blocks.states("scaffolding"):
        assert.eq(_faces(state), ["up"])

def test_block_entity_query():
    """specified: only a shulker box or a moving piston looks for its block entity, after the read, and that can fail."""
    top = predicates.has_sturdy_face("up")
    for state, want in {"shulker_box": ["read", "query"], "moving_piston": ["read", "query"], "chest": ["read"], "scaffolding": ["read"]}.items():
        _, run = asked(lambda region, _: top.test(region), world.scripted(blocks = state))
        assert.eq([e["kind"] for e in run.events("read", "query")], want, state)
    assert.fails(lambda: top.test(world.scripted(blocks = "shulker_box", fail = {"block_entity": 1})), "scripted failure")
