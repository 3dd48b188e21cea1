"""Selectors"""

# A forest is not one placed feature for oaks and another for birches. It is one
# chain that ends in a selector: a feature that picks another feature to run.
# The plainest picks each equally often.
load("@std/placement.star", "on_surface")
load("@std/tree.star", "tree")
woods = [tree("oak"), tree("birch"), tree("spruce")]
mixed = features.simple_random_selector(woods)
show(world.fork().place(on_surface(5) | mixed), size = 56)

# Flowers are quicker to count. `weighted_random_selector` takes shares, as a
# weighted list does: these are a half, a quarter and a quarter.
names = ("poppy", "allium", "oxeye_daisy")
poppy, allium, daisy = [features.simple_block(name) for name in names]
def tally(selector):
    found = stats(on_surface(1) | selector, world, chunks = 2000).blocks
    chart({name: found[name]["total"] for name in found})
shares = [(poppy, 2), (allium, 1), (daisy, 1)]
tally(features.weighted_random_selector(shares))

# Most of the game's forests use `random_selector`, which is easy to misread. It
# goes down its list, and gives each entry its chance in turn. The first to
# succeed runs; if none does, the default runs.
#
# So this is not a half, a quarter and a quarter. The allium's turn comes only
# half of the time, and a quarter of that is an eighth.
chances = [(0.5, poppy), (0.25, allium)]
tally(features.random_selector(chances, default = daisy))

# A selector picks once. If its pick cannot grow, it does not try another, and
# the try is lost. Half of these are cacti, on grass.
cactus = features.simple_block("cactus")
fussy = features.simple_random_selector([poppy, cactus])
world.fork().place(on_surface(20) | fussy).counts

# Write a `random_selector` that gives a third each of poppies, alliums and
# daisies. `tally(answer)` shows what you have.
#
#     answer = features.random_selector(...)
WANT = ["feature"]
HINTS = [
    "The poppy's chance is `1 / 3`. Of the tries that get past it, what share should be alliums?",
    "Two thirds are left, to be split evenly between the allium and the default.",
]
SOLUTION = "answer = features.random_selector([(1 / 3, poppy), (1 / 2, allium)], default = daisy)"
MORAL = "Each chance is a share of what is left. An entry added at the top of such a list makes all those below it rarer."

def check(answer):
    if answer.type != "minecraft:random_selector":
        return "That is a `%s`. It may well do the job, but this task is about `random_selector`." % answer.type
    field = worlds.preset("flat")
    shares, left = {}, 1.0
    for chance, feature in [(entry["chance"], entry["feature"]) for entry in answer.features] + [(1.0, answer.default)]:
        for name in field.fork().place(feature, at = (8, 70, 8)).counts:
            shares[name] = shares.get(name, 0) + left * chance
        left -= left * chance
    for name in ("poppy", "allium", "oxeye_daisy"):
        share = shares.get("minecraft:" + name, 0)
        if abs(share - 1 / 3) > 0.01:
            return "`%s` gets %d%% of the tries, and should get 33%%. An entry only has a turn when all before it have failed." % (name, round(100 * share))
    return None
