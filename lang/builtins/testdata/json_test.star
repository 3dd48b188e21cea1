"""Expected values: specified by RFC 8259 and the reference page of json."""

def test_round_trip():
    data = {"b": [1, 2.5, None, True], "a": "größe", "seed": -(1 << 63)}
    assert.eq(json.decode(json.encode(data)), data)
    assert.eq(json.encode({"b": 1, "a": (2,)}), '{"a":[2],"b":1}')

def test_indent():
    assert.eq(json.encode_indent([1], indent = " "), "[\n 1\n]")
    assert.eq(json.indent("[1]", prefix = ">"), "[\n>\t1\n>]")

def test_bad_text():
    assert.fails(lambda: json.decode('{\n  "ö": 1,}'), "^json.decode: line 2, column 10: invalid character '}'")
    assert.fails(lambda: json.decode("[" * 5000000), "max depth")
    assert.eq(json.decode("", None), None)
    assert.fails(lambda: json.encode({1: 2}), "^json.encode: dict has int key")

def test_states_and_definitions():
    assert.eq(json.encode([blocks.get("oak_log")]), '["minecraft:oak_log[axis=y]"]')
    spread = modifiers.count(ints.uniform(1, 2)) | modifiers.in_square()
    assert.eq(json.decode(json.encode(spread)), [m.to_json() for m in spread])
    assert.fails(lambda: json.encode(features.custom(len)), "JSON cannot hold")
