"""Providers"""

# Where a feature needs a number, such as how many flowers to plant, a pack can
# give a provider: a rule that turns draws into a value. The plainest gives
# each number of a range equally often, with both ends included.
stream = streams.xoroshiro(1)
even = ints.uniform(2, 6)
[even.sample(stream) for _ in range(12)]

# You need not sample to know a provider: `chart` shows its exact chances. A
# trapezoid adds two draws, and so favours the middle, as two dice do. It is what
# makes a patch of flowers thick at its centre.
chart(ints.trapezoid(-4, 4, plateau = 0))

# A weighted list picks one of its entries, each a pair (value, weight). Weights
# are shares of their sum. This is how the plains get a tree in one chunk in
# twenty.
lone_tree = ints.weighted_list([(0, 19), (1, 1)])
lone_tree.distribution()

# Other providers give blocks (`states`), heights and floats. Each provider is
# the same thing as a piece of JSON in a pack.
flowers = states.weighted([("poppy", 3), ("cornflower", 1)])
chart([flowers.sample(stream).name for _ in range(1000)])
even.to_json()

# Trees look better in groves. Make an int provider that gives 0 in three chunks
# out of four, and otherwise 4, 5 or 6, each as likely as the others.
#
#     answer = ints...
WANT = ["int_provider"]
HINTS = [
    "There are two cases, with shares of 3 and 1. That calls for `ints.weighted_list`.",
    "An entry's value can be another provider: `(ints.uniform(4, 6), 1)`.",
]
SOLUTION = "answer = ints.weighted_list([(0, 3), (ints.uniform(4, 6), 1)])"
MORAL = "Providers nest, so a few kinds make almost any shape. `chart(answer)` shows yours."

def percent(chance):
    return format(100 * chance, ".1f") + "%"

def check(answer):
    chances = answer.distribution()
    for value in chances:
        if value not in (0, 4, 5, 6):
            return "It can give %d, but only 0, 4, 5 and 6 are wanted. An entry is (value, weight), in that order." % value
    for value, want in [(0, 3 / 4), (4, 1 / 12), (5, 1 / 12), (6, 1 / 12)]:
        got = chances.get(value, 0)
        if abs(got - want) > 0.001:
            return "It gives %d in %s of chunks, and %s is wanted. `chart(answer)` shows all its chances." % (value, percent(got), percent(want))
    return None
