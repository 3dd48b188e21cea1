"""A million samples of each of ten providers, from jherediaramirez/unnamed."""

load("../lib/parity.star", "read_json", "reference")

def _recording():
    return read_json(reference("recorded/placed/providers.json"))

def _records(kind):
    records = [record for record in _recording()["providers"] if record["kind"] == kind]
    assert.true(records)
    return records

def _samples(record):
    module = {"int": ints, "height": heights, "float": floats}[record["kind"]]
    return module.decode(record["provider"]).samples(streams.legacy(record["seed"]), _recording()["samples"])

def test_ints_and_heights():
    """recorded: how often each value came up."""
    for record in _records("int") + _records("height"):
        first, counts = record["first"], [0] * len(record["counts"])
        for value in _samples(record):
            counts[value - first] += 1
        assert.eq(counts, record["counts"], record["provider"])

def test_floats():
    """recorded: how many values fell in each of 64 bins."""
    for record in _records("float"):
        low, high = [math.f32(end) for end in record["range"]]
        span, bins = math.f32(high - low), [0] * 65
        for value in _samples(record):
            bins[int((value - low) / span * 64)] += 1
        assert.eq(bins[:63] + [bins[63] + bins[64]], record["bins"], record["provider"])
