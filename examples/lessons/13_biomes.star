"""Biomes and climate"""

# The overworld gives each place a climate: six numbers, from six density
# functions. The first is its temperature, which is only a large noise.
#
# We will want two more, with patterns of their own, so each noise gets an id in
# a pack.
pack = packs.new("lab")
def field(name):
    noise = pack.add(name, noises.noise(-8, octave_count = 3))
    return densities.noise(noise, xz_scale = 1, y_scale = 0)
heat, rain, inland = field("heat"), field("rain"), field("inland")
world.map(heat, radius = 384, spacing = 16)

# Next we need biomes. These empty ones stand in for the game's.
#
# A biome source chooses among them. `generate` makes a world from one, and tells
# it which function gives which number. The game has two names for some of those:
# `vegetation` gives the humidity, and `continents` the continentalness.
load("@std/biomes.star", "biome")
load("@std/terrain.star", "Y", "land", "suits")
for name in "snowy_plains plains desert jungle ocean lush_caves".split():
    pack.add("minecraft:" + name, biome())
pack.use()
def generate(entries, height = 70):
    source = biome_sources.multi_noise(biomes = entries)
    return land(
        height - Y, biome_source = source, depth = (height - Y) / 128,
        temperature = heat, vegetation = rain, continents = inland)

# The source has a list of entries, each a biome and the climate that suits it.
# `suits` writes one; a number that it is not given may have any value.
#
# Compare this map with the first. The noise is smooth, so to get from the snow
# to the desert you must cross the plains.
snow = suits("snowy_plains", temperature = [-1, -0.2])
plains = suits("plains", temperature = [-0.2, 0.2])
desert = suits("desert", temperature = [0.2, 1])
generate([snow, plains, desert]).map(radius = 384, spacing = 16)

# A place takes the entry that is nearest to its climate, even if none fits. So
# leaving the plains out makes no hole: their neighbours share the land.
#
# Where two entries both fit, there is a tie, and being first in the list does not
# win it. The game favours whichever it chose last, so avoid ties.
def shares(entries):
    chart(generate(entries).map(radius = 4096, spacing = 256).biomes)
shares([snow, plains, desert])
shares([snow, desert])

# A biome does not shape the land: in our flat world, an ocean would be as dry as
# a desert. The sea and its biome agree only because both read the same function.
# Here the ground is below the sea level wherever `inland` is below -0.1.
height = 63 + 60 * (inland + 0.1)
ocean = suits("ocean", continentalness = [-1, -0.1])
grass = suits("plains", continentalness = [-0.1, 1])
generate([ocean, grass], height).map(radius = 384, spacing = 16)

# Biomes are kept in cells of 4 by 4 by 4 blocks, so they can change with height.
# `depth` is 0 at the surface, and reaches 1 at 128 blocks below it. The game's
# lush caves ask for 0.2 to 0.9, and for much rain.
#
# The last two numbers are erosion, which is high where the land is flat, and
# weirdness, which picks rivers, peaks and rare variants.
above = suits("plains", depth = 0)
below = suits("lush_caves", depth = [0.2, 0.9])
layered = generate([above, below])
{y: layered.biome((0, y, 0)) for y in (70, 30)}

# Go back to the snow, the plains and the desert, and add a jungle. It takes the
# part of the desert where the humidity is above 0.1, and nothing else changes.
# Leave no ties. `shares(answer)` shows what you have.
#
#     answer = [snow, plains, ...]
WANT = ["list", "tuple", "biome_source"]
HINTS = [
    "If the desert still takes any humidity, it fits wherever the jungle does. It needs a new entry too.",
    'The jungle is `suits("jungle", temperature = [0.2, 1], humidity = [0.1, 1])`. Give the desert the rest of the humidity.',
]
SOLUTION = """
    hot = [0.2, 1]
    answer = [
        snow,
        plains,
        suits("desert", temperature = hot, humidity = [-1, 0.1]),
        suits("jungle", temperature = hot, humidity = [0.1, 1]),
    ]
"""
MORAL = """`generate(answer).map(radius = 384)` draws it.

The overworld's list has 7,594 entries, and leaves little room between them. So a new biome must take its climate from an old one, as your jungle did. With the game's data, `pack.place_biome` does that for you."""

def gap(value, span):
    """Returns how far a value is from a range, which may be one number."""
    low, high = span if type(span) in ("list", "tuple") else (span, span)
    return max(low - value, value - high, 0)

def nearest(entries, climate):
    """Returns the biomes of all the nearest entries. A world would give only one, and so hide a tie."""
    distances = {}
    for entry in entries:
        gaps = [gap(climate.get(axis, 0), span) for axis, span in entry["parameters"].items()]
        distances.setdefault(round(sum([g * g for g in gaps]), 8), set()).add(entry["biome"].removeprefix("minecraft:"))
    return sorted(distances[min(distances)])

def wanted(temperature, humidity):
    if temperature > 0.2:
        return "jungle" if humidity > 0.1 else "desert"
    return "plains" if temperature > -0.2 else "snowy_plains"

def check(answer):
    source = answer if type(answer) == "biome_source" else biome_sources.multi_noise(biomes = answer)
    entries = source.to_json().get("biomes")
    if source.type != "minecraft:multi_noise" or not entries:
        return "Give a list of entries, each made by `suits`."
    for entry in entries:
        if entry["biome"].removeprefix("minecraft:") not in ("snowy_plains", "plains", "desert", "jungle"):
            return "Leave `%s` out: the task has only the snow, the plains, the desert and the jungle." % entry["biome"]
    for temperature in (0.6, 0.95, 0.21, 0.19, 0, -0.19, -0.21, -0.95):
        for humidity in (0.5, 0.95, 0.11, 0.09, -0.3, -0.95):
            got = nearest(entries, {"temperature": temperature, "humidity": humidity})
            want = wanted(temperature, humidity)
            place = "At a temperature of %s and a humidity of %s" % (temperature, humidity)
            if len(got) > 1:
                return "%s, `%s` are equally near, and only `%s` should be there. Narrow the others' ranges." % (place, "` and `".join(got), want)
            if got != [want]:
                return "%s the nearest entry is `%s`, and `%s` is wanted." % (place, got[0], want)
    return None
