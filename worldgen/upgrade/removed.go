package upgrade

import (
	"math"
	"slices"

	"hzsh/worldgen/jsontree"
)

// parts are a feature of a removed type, taken apart: what is left of the
// feature, and the modifiers that do the rest of its work.
type parts struct {
	plant *node // a feature, inline or by id
	tail  []*node
	// early says that the tail goes before a closing biome filter, where
	// vanilla put it, and not after.
	early bool
}

// A removal is a feature type that became a composition of others.
type removal struct {
	since   Format
	name    string
	instead string
	// split returns no plant if the fields make no sense.
	split func(u *upgrader, old *node) parts
	// The way back is to guess the fields from a plant of some type. Patches have no
	// guess, since any plant can be in one: see wrapPatch.
	plant string
	guess guess
}

const usePatchModifiers = "place its inner feature, behind a count of tries and an offset of trapezoids"

var removals = []removal{
	{v26_1, "random_patch", usePatchModifiers, (*upgrader).splitPatch, "", nil},
	{v26_1, "flower", usePatchModifiers, (*upgrader).splitPatch, "", nil},
	{v26_1, "no_bonemeal_flower", usePatchModifiers, (*upgrader).splitPatch, "", nil},
	{v26_3, "basalt_columns", "use stepped_column_cluster",
		splitBasaltColumns, "weighted_random_selector", guessBasaltColumns},
	{v26_3, "basalt_pillar", "use single_block_pillar", fixed(basaltPillar), "overlay", noFields},
	{v26_3, "coral_mushroom", "place coral blocks behind a cuboid",
		fixed(coralMushroom), "simple_random_selector", noFields},
	{v26_3, "desert_well", "use template", (*upgrader).splitDesertWell, "overlay", noFields},
	{v26_3, "glowstone_blob", "use random_neighbor_spread", fixed(glowstoneBlob), "random_neighbor_spread", noFields},
	{v26_3, "kelp", "use block_column", fixed(kelp), "block_column", noFields},
	{v26_3, "nether_forest_vegetation", "use simple_block, behind count and offset",
		splitNetherVegetation, "simple_block", guessNetherVegetation},
	{v26_3, "sea_pickle", "use simple_block, behind count and offset", splitSeaPickle, "simple_block", guessSeaPickle},
	{v26_3, "seagrass", "use weighted_random_selector and simple_block",
		splitSeagrass, "weighted_random_selector", guessSeagrass},
	{v26_3, "twisting_vines", "use block_column, behind count and offset",
		splitTwistingVines, "block_column", guessTwistingVines},
	{v26_3, "weeping_vines", "use random_neighbor_spread and block_column",
		fixed(weepingVines), "overlay", noFields},
}

// fixed is for the types that had no fields.
func fixed(build func() parts) func(*upgrader, *node) parts {
	return func(*upgrader, *node) parts { return build() }
}

func removalSteps() []step {
	steps := []step{
		coralStep("coral_claw"),
		coralStep("coral_tree"),
		{
			since: v26_3, name: "catalyst_chance", message: "catalyst_chance and extra_rare_growths were removed",
			instead: "place the catalyst and the shriekers in a sequence after the patch",
			match:   func(s site) bool { return s.isFeature("sculk_patch") && has(s.node, "catalyst_chance") },
			apply:   splitSculkPatch,
			undo:    undoSculkPatch,
		},
	}
	for _, r := range removals {
		steps = append(steps, step{
			since: r.since, name: r.name, isType: true, message: r.name + " was removed", instead: r.instead,
			match: func(s site) bool { return s.isFeature(r.name) },
			apply: r.apply,
		})
	}
	return steps
}

// apply leaves a feature that does all that the old one did, so that whatever
// places it by id, a command or another pack, still gets the whole.
func (r removal) apply(u *upgrader, s site) {
	p := r.split(u, s.node)
	if p.plant == nil {
		return
	}
	if r.since == v26_3 {
		u.noteImitation(r.name, s.node)
	}
	if len(p.tail) == 0 {
		replace(s.node, p.plant)
		return
	}
	for _, modifier := range p.tail {
		inheritPlaces(modifier, s.Place)
	}
	replace(s.node, sequence(placed(p.plant, p.tail...)))
	u.wrapped[s.node] = p
}

func (u *upgrader) noteImitation(name string, at *node) {
	u.note(Differs, at, "", "%s was rebuilt for 26.3, with the same look but other draws", name)
}

// flatten moves the modifiers of an inline feature's wrapper into the placed
// feature that holds it, as vanilla's own files were upgraded.
func (u *upgrader) flatten(placed *node) {
	p, ok := u.wrapped[placed.Get("feature")]
	// A biome filter is an error in a patch, and should stay one.
	if ok && !slices.ContainsFunc(p.tail, isBiomeFilter) {
		p.attach(placed)
	}
}

func isBiomeFilter(modifier *node) bool { return typeOf(modifier) == "biome" }

// attach makes the placed feature place p.
func (p parts) attach(placed *node) {
	placement := placed.Get("placement")
	if !placement.Is(jsontree.Array) {
		return
	}
	placed.Set("feature", p.plant)
	own, closing := placement.Items, []*node(nil)
	if p.early {
		own, closing = cutBiomeFilter(own)
	}
	if p.early && slices.ContainsFunc(p.tail, isHeightmap) {
		own = withoutLastHeightmap(own)
	}
	placement.Items = slices.Concat(own, p.tail, closing)
}

func isHeightmap(modifier *node) bool { return typeOf(modifier) == "heightmap" }

// withoutLastHeightmap drops a heightmap whose result no later modifier reads.
func withoutLastHeightmap(modifiers []*node) []*node {
	for i, modifier := range slices.Backward(modifiers) {
		if isHeightmap(modifier) {
			return slices.Concat(modifiers[:i], modifiers[i+1:])
		}
		if typeOf(modifier) != "count" {
			break
		}
	}
	return modifiers
}

func (u *upgrader) splitPatch(old *node) parts {
	inner := old.Get("feature")
	if inner == nil {
		return parts{}
	}
	tail := u.spread(old, u.fieldOr(old, "tries", 1, 128), u.fieldOr(old, "xz_spread", 0, 7), u.fieldOr(old, "y_spread", 0, 3))
	if placement := inner.Get("placement"); has(inner, "feature") && placement.Is(jsontree.Array) {
		return parts{plant: inner.Get("feature"), tail: append(tail, placement.Items...)}
	}
	return parts{plant: sequence(inner), tail: tail}
}

// fieldOr reads an optional number of a patch, where a bad value meant the default.
func (u *upgrader) fieldOr(patch *node, key string, least, fallback int64) int64 {
	value := patch.Get(key)
	if n, ok := intOf(value); ok && n >= least {
		return n
	}
	if value != nil {
		u.noteForgiven(key, value)
	}
	return fallback
}

// spread returns the modifiers that draw as a patch did.
func (u *upgrader) spread(old *node, tries, xz, y int64) []*node {
	counts, total := repeat(tries)
	if total != tries {
		u.note(Differs, old, "", "%d tries became %d, which counts of at most %d can multiply to", tries, total, maxCount)
	}
	return waiveSpreads(append(counts, scatter(xz, y)))
}

// repeat returns constant counts within 26.3's limit, and their product. That
// is n, or a little less if n has too large a prime factor. They draw nothing.
func repeat(n int64) (counts []*node, total int64) {
	if n <= maxCount {
		return []*node{count(integer(n))}, n
	}
	for factor := int64(maxCount); factor > 1; factor-- {
		if n%factor == 0 {
			counts, total = repeat(n / factor)
			return append(counts, count(integer(factor))), total * factor
		}
	}
	return repeat(n - 1)
}

// waiveSpreads lets the offsets among modifiers, which the upgrader built, reach
// further than 26.3 allows. They run so, and are split when written: see stageSpreads.
func waiveSpreads(modifiers []*node) []*node {
	for _, modifier := range modifiers {
		for _, axis := range modifier.Children() {
			if _, reach, _ := bounds(axis); isOffset(modifier) && reach > maxOffset {
				for n := range axis.All() {
					n.Waived = n.Kind == jsontree.Number
				}
			}
		}
	}
	return modifiers
}

// positive reads required fields, each of them at least 1 and small enough to square.
func positive(old *node, keys ...string) (values []int64, ok bool) {
	for _, key := range keys {
		n, ok := intOf(old.Get(key))
		if !ok || n < 1 || n > math.MaxInt16 {
			return nil, false
		}
		values = append(values, n)
	}
	return values, true
}

func splitSculkPatch(_ *upgrader, s site) {
	odds, growths := s.Remove("catalyst_chance"), s.Remove("extra_rare_growths")
	after := placed(simpleBlock(state("sculk_catalyst")), chance(odds), filter(onSturdyGround()))
	least, most, known := bounds(growths)
	if known && least < 0 && most > 0 { // a count refuses what a loop took for 0
		growths = typed("clamped").Set("source", growths).Set("min_inclusive", integer(0)).Set("max_inclusive", integer(most))
	}
	if growths != nil && (!known || most > 0) {
		shriekers := placed(simpleBlock(stateWith("sculk_shrieker", "can_summon", "true")),
			count(growths), offset(uniform(-2, 2), uniform(-2, 2), uniform(-2, 2)), filter(allOf(air(), onSturdyGround())))
		after = placed(overlay(after, shriekers))
	}
	patch := *s.node
	replace(s.node, sequence(placed(&patch), after))
}
