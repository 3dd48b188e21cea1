"""What runs, statistics and matches say of themselves. Expected values: specified by docs/measuring.md, "In scripts"."""

def _use_moorland():
    packs.use(files.beside("../../../testdata/packs/moorland"), vanilla = "none")

def test_every_kind_of_value_equals_itself():
    _use_moorland()
    gold = features.simple_block("gold_block")
    run = world.fork().place(gold)
    values = [
        run,
        world.fork().place(gold),
        world.fork().decorate(1),
        find(gold, world, where = bool)["run"],
        stats(gold, world, chunks = 1),
        run.trace,
        run.trace.compare(run.trace),
        run.stepper(),
        run.stream,
        world,
        world.why((0, 0, 0)),
        worlds.checkerboard(["lab:moor", "lab:heath"]),
        packs.new("lab"),
        gold,
    ]
    assert.eq([values.index(value) for value in values], list(range(len(values))))

def test_a_match_in_a_scripted_world_is_reported_without_running_it_again():
    _use_moorland()
    calls = []
    moor = worlds.preset("hills", biome = "lab:moor", dimension = "lab:moorland")
    run = find(None, moor.scripted(reject_writes = lambda *_: calls.append(1) or len(calls) > 1), where = lambda run: run.counts)["run"]
    made = len(calls)
    report = json.decode(json.encode(run))
    assert.eq(len(calls), made)
    assert.eq([f["blocks"] for f in report["features"] if f["blocks"]], [run.counts])

def test_only_what_the_packs_hold_has_a_replay():
    _use_moorland()
    gorse = placed_features.get("lab:gorse")
    assert.contains(stats(gorse, chunks = 1).replay, "hzsh stats lab:gorse ")
    impostor = packs.new("lab").add("gorse", placed_features.get("lab:fern"))
    assert.eq(stats(impostor, chunks = 1).replay, None)
    assert.eq(find(impostor, where = bool)["replay"], None)
