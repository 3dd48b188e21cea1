"""Trace, explain, why and the stepper. Expected values follow from the scene."""

m = modifiers

def poppies(count = 8):
    survives = m.block_predicate_filter(predicates.would_survive("poppy"))
    return m.count(count) | m.in_square() | m.heightmap("MOTION_BLOCKING") | survives | features.simple_block("poppy")

def meadow():
    return worlds.flat("128*stone,grass_block")  # its top is y 64

def test_explain_names_the_ground():
    assert.eq(worlds.flat("149*stone").place(poppies()).explain().split("\n"), [
        "count 8             1 → 8",
        "in_square           8 → 8",
        "heightmap           8 → 8    y 85",
        "would_survive       8 → 0    poppy needs #supports_vegetation below; found stone (8 of 8)",
        "Nothing was placed: every position landed on stone at y 84.",
    ])

def test_explain_blames_the_inner_predicate():
    p = predicates
    wanted = p.all_of([p.matching_blocks("air"), p.not_(p.matching_blocks("grass_block", offset = (0, -1, 0)))])
    run = meadow().place(m.block_predicate_filter(wanted) | features.no_op(), at = (1, 65, 2))
    assert.contains(run.explain(), "must not have grass_block below; found grass_block (1 of 1)")
    assert.eq([(r["pos"], r["stage"]) for r in run.funnel()["rejections"]], [([1, 65, 2], "all_of")])

def test_explain_gives_a_feature_its_say():
    ore = features.ore([{"target": rules.block_match("netherrack"), "state": "gold_ore"}], 20, 0)
    assert.contains(meadow().place(ore, at = (0, 0, 0)).explain(), "no target matches the block; found stone")
    assert.contains(meadow().place(m.count(0) | ore).explain(), "count 0 turns it off")

def test_explain_counts_a_block_once_for_each_run_of_a_feature():
    twice = features.overlay([features.simple_block("stone"), features.simple_block("dirt")])
    [feature] = meadow().place(m.count(3) | twice, at = (0, 65, 0)).funnel()["features"]
    assert.eq((feature["blocks"], feature["stages"][-1]["blocks"]), (1, 3))

def test_explain_reports_a_failure():
    run = meadow().place(m.count(4096) | m.count(4096) | features.no_op(), budget = 100, check = False)
    assert.contains(run.explain(), "The run failed after changing 0 blocks: the work budget")

def test_funnel_outlasts_a_cut_trace():
    run = meadow().place(m.count(4096) | m.count(32) | m.in_square() | features.no_op())
    assert.true(run.trace.cut)
    assert.contains(str(run.trace), "The trace was cut")
    assert.eq(run.funnel()["features"][0]["attempts"], 4096 * 32)

def test_trace_is_a_tree():
    run = meadow().place(poppies(1))
    [root] = run.trace.children
    assert.eq([e.name for e in root.children], ["count", "in_square", "heightmap", "block_predicate_filter", "simple_block"])
    x, z = run.trace.filter("draw")
    assert.eq([(e.name, e.bound, e.value) for e in (x, z)], run.draws)
    assert.eq(x.parent.out, [(x.value, -64, z.value)])
    assert.eq(root.filter("predicate")[0].state.name, "minecraft:grass_block")
    [write] = root.filter("write state=poppy y=65")
    assert.eq((write.path, write.flags, write.before.name), (["simple_block"], 2, "minecraft:air"))
    assert.eq(run.trace[write.number], write)
    assert.eq(len(run.trace.text("write").split("\n")), 3)
    assert.eq(len(run.trace.text(depth = 1).split("\n")), 6)
    assert.fails(lambda: run.trace.filter("wrote"), "got the kind")

def test_traces_compare():
    def traced(seed):
        return meadow().place(poppies(), stream = streams.legacy(seed)).trace

    assert.eq(traced(1).compare(traced(1)), None)
    difference = traced(1).compare(traced(2))
    assert.eq((difference.key, difference.a.parent.name), ("value", "in_square"))

def test_stepper_shows_the_world_between_events():
    run = meadow().place(poppies())
    s = run.stepper()
    first, second = [e.pos for e in run.trace.filter("write")[:2]]
    assert.eq(s.next("write").event.pos, first)
    assert.eq([s.world.get(p).name for p in (first, second)], ["minecraft:poppy", "minecraft:air"])
    assert.eq(s.back().world.get(first).name, "minecraft:air")
    assert.true(not s.next("write", times = 9))
    assert.eq(len(meadow().diff(s.world)), len(run.changes))

def test_why_lists_edits_and_features():
    w, p = meadow(), (17, 65, 2)
    assert.contains(str(w.why(p)), "nothing has written there")
    w.set(p, "dirt")
    w.place(features.sequence([features.simple_block("stone")]), at = p, step = 3, index = 5)
    edit, write = w.why(p)
    assert.eq((edit["call"], edit["feature"], edit["after"].name), ("set", None, "minecraft:dirt"))
    assert.eq([write[k] for k in ("path", "chunk", "step", "index")], [["sequence", "simple_block"], (1, 0), 3, 5])
    w.undo()
    assert.eq(len(w.why(p)), 1)

def test_why_admits_what_it_missed():
    w, p = meadow(), (0, 65, 0)
    w.set(p, "dirt")
    w.place(features.simple_block("stone"), at = p, record = False)
    assert.eq([e["call"] for e in w.why(p)], ["set", "unrecorded"])
    assert.contains(str(w.why(p)), "record=False")

def test_graph_goes_in_running_order():
    assert.eq((m.count(ints.uniform(2, 5)) | features.simple_block("poppy")).graph().split("\n"), [
        "placed_feature",
        "├─ count(2..5)",
        "└─ simple_block",
        "   └─ to_place: poppy",
    ])
