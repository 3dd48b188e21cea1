"""The order of features across biomes."""

load("../lib/parity.star", "read_json", "reference", "use_pack", "use_vanilla")

def _order(*listings):
    """Orders biomes that are written as steps of one-letter features: "ab/c"."""
    given = {"lab:biome%d" % i: [list(step.elems()) for step in listing.split("/")] for i, listing in enumerate(listings)}
    return "/".join(["".join([id[-1] for id in step]) for step in biomes.feature_order(given)])

def test_overworld():
    """recorded: the index of every feature of the overworld."""
    use_vanilla()
    assert.eq(biomes.feature_order(), [step["features"] for step in read_json(reference("recorded/feature_order_26.3.json"))["steps"]])

def test_reversed_completion():
    """specified: the search goes by step and first encounter, and the order is the reverse of its completions."""
    assert.eq(_order("abc"), "abc")
    assert.eq(_order("ab", "cd"), "cdab")
    assert.eq(_order("ab", "ac"), "acb")
    assert.eq(_order("ac", "bc"), "bac")
    assert.eq(_order("ac", "abc"), "abc")

def test_steps():
    """specified: a biome's chain runs on through empty steps, and a feature has an index in each step that lists it."""
    assert.eq(_order("a//b", "/a/a/"), "a/a/ab/")
    assert.eq(_order("/ab", "x/c"), "x/abc")

def test_cycles():
    """specified: biomes that disagree are an error, and so is a feature that follows itself."""
    for listings in [["ab", "ba"], ["ab", "bc", "ca"], ["aa"], ["aba"]]:
        assert.fails(lambda: _order(*listings), "minecraft:a")
    use_pack("moorland")
    assert.fails(lambda: worlds.flat("stone", dimension = "lab:quarrel", biome = "lab:heath").decorate([(0, 0)]), "cycle")

def test_identity():
    """specified: equal features that are written out twice are two features."""
    use_pack("moorland")
    assert.eq(len(biomes.feature_order("lab:wetland")[0]), 2)

def test_long_chain():
    """specified: a chain of 50,000 features needs no deep stack."""
    chain = ["lab:f%d" % i for i in range(50000)]
    assert.eq(biomes.feature_order({"lab:late": [chain[20000:]], "lab:early": [chain[:20001]]}), [chain])
