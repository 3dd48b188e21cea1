"""Expected values: specified by the reference page of packs.use, which says that worlds follow the new packs."""

def _pack_in_which_gold_is_soil():
    pack = packs.new("lab")
    pack.add_tag("minecraft:supports_vegetation", ["gold_block"])
    return pack

def _poppy_takes(w):
    return w.fork().place(features.simple_block("poppy"), at = (0, w.height("WORLD_SURFACE", 0, 0), 0)).placed

def test_every_kind_of_world_follows_the_packs():
    made = worlds.flat("gold_block")
    all = [made, made.fork(), made.scripted(), made.fork().place(features.no_op()).stepper().world]
    all.append(find(features.no_op(), made, where = bool)["world"])
    assert.eq([_poppy_takes(w) for w in all], [False] * 5)
    _pack_in_which_gold_is_soil().use()
    assert.eq([_poppy_takes(w) for w in all], [True] * 5)
    packs.use()
    assert.eq([_poppy_takes(w) for w in all], [False] * 5)

def test_a_run_ends_under_the_packs_that_it_began_with():
    gold, forks = worlds.flat("gold_block"), []

    def switch(*_):
        _pack_in_which_gold_is_soil().use()
        forks.append(gold.fork())
        return True

    run = gold.place(features.sequence([features.custom(switch), features.simple_block("poppy")]), at = (0, -63, 0))
    assert.eq(run.changes, [])
    assert.eq([_poppy_takes(w) for w in [gold] + forks], [True, True])

def test_a_match_can_be_explained_without_a_trace():
    rare = modifiers.rarity_filter(9) | features.simple_block("gold_block")
    assert.contains(find(rare, world, where = lambda run: run.placed)["run"].explain(), "Placed 1 block")
