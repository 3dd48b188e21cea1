package upgrade

import (
	"math"
	"slices"

	"hzsh/worldgen/jsontree"
)

// This file rebuilds the features that hold or place others. It works on the shapes of
// 26.3, before any step is undone.

// recompose is called before all that s holds.
func (w *writer) recompose(s site) {
	switch {
	case s.role == placedRole:
		w.recomposePlaced(s.node, false)
	case s.role == featureRole:
		w.recomposeFeature(s.node)
	case s.role == biomeRole:
		w.restoreSugarCane(s.Get("features"))
	}
	w.spellOut(s)
}

// recomposePlaced is told whether the placed feature is all that a sequence holds.
func (w *writer) recomposePlaced(placed *node, isWhole bool) {
	if !has(placed, "feature") || !placed.Get("placement").Is(jsontree.Array) {
		return
	}
	w.rejoinVanilla(placed)
	w.rejoinRemoved(placed, isWhole)
	w.trustGuard(placed)
	for i := range placed.Get("placement").Items {
		if w.wrapPatch(placed, i) {
			break
		}
	}
}

func (w *writer) recomposeFeature(feature *node) {
	if w.rejoinSculk(feature) || w.rejoinCoral(feature) {
		return
	}
	if old, _, ok := w.removedType(feature, nil); ok {
		replace(feature, old)
		return
	}
	if typeOf(feature) == "weighted_random_selector" && w.before(v26_2) {
		w.replaceWeights(feature)
	}
	if only := onlyChild(feature); only != nil {
		w.unwrap(feature, only)
	}
}

// onlyChild returns the placed feature of a sequence or an overlay that has just one, or nil.
func onlyChild(feature *node) *node {
	children := itemsOf(feature.Get("features"))
	isList := typeOf(feature) == "sequence" || typeOf(feature) == "overlay"
	if isList && len(children) == 1 && tagOf(children[0]) == "" {
		return children[0]
	}
	return nil
}

// unwrap does without a sequence or an overlay of one, in which the upgrade puts a removed type.
func (w *writer) unwrap(feature, only *node) {
	hadModifiers := len(itemsOf(only.Get("placement"))) > 0
	w.recomposePlaced(only, true)
	inner := only.Get("feature")
	switch {
	case hadModifiers && len(itemsOf(only.Get("placement"))) == 0 && inner.Is(jsontree.Object):
		inner.Members = append(inner.Members, remarksOf(feature)...)
		replace(feature, inner)
	case w.before(v26_2):
		// With no choices it draws nothing, and places its default.
		feature.Set("type", id("random_selector")).Set("features", list()).Set("default", only)
	default:
		feature.Set("type", id("sequence"))
	}
}

func remarksOf(n *node) []jsontree.Member {
	return slices.DeleteFunc(slices.Clone(n.Members), func(m jsontree.Member) bool { return !isRemark(m.Key) })
}

// wrapPatch turns the modifiers from some index on into a random_patch, if they start as one does.
func (w *writer) wrapPatch(user *node, start int) bool {
	modifiers := user.Get("placement").Items[start:]
	tries, xz, y, rest := asPatch(modifiers)
	if tries == 0 || !w.before(v26_1) || slices.ContainsFunc(rest, isBiomeFilter) {
		return false
	}
	kind := "random_patch"
	if w.isFlower(user) {
		kind = "flower"
	}
	patch := typed(kind).Set("tries", integer(tries)).Set("xz_spread", integer(xz)).Set("y_spread", integer(y))
	feature, placement := user.Get("feature"), user.Get("placement")
	patch.Set("feature", placed(feature, rest...))
	if only := onlyChild(feature); only.Is(jsontree.String) && len(rest) == 0 {
		patch.Set("feature", only)
	}
	inheritPlaces(patch, modifiers[0].Place)
	user.Set("feature", patch)
	placement.Items = placement.Items[:start:start]
	return true
}

// asPatch reads the numbers of a patch from the start of some modifiers, and returns those
// that follow. It gives no tries if they do not draw as a patch does.
func asPatch(modifiers []*node) (tries, xz, y int64, rest []*node) {
	tries = 1
	// The upgrade splits more than maxCount tries over several counts.
	if counts := slices.IndexFunc(modifiers, isOffset); counts > 0 {
		for _, modifier := range modifiers[:counts] {
			n, ok := constantCount(modifier)
			if !ok || n < 1 || tries*n > math.MaxInt32 {
				return 0, 0, 0, nil
			}
			tries *= n
		}
		if asUpgraded, _ := repeat(tries); len(asUpgraded) != counts {
			return 0, 0, 0, nil
		}
		modifiers = modifiers[counts:]
	}
	_, xz, _ = bounds(modifiers[0].Get("x"))
	_, y, _ = bounds(modifiers[0].Get("y"))
	if !alike(modifiers[0], scatter(xz, y)) {
		return 0, 0, 0, nil
	}
	return tries, xz, y, modifiers[1:]
}

func constantCount(modifier *node) (int64, bool) {
	n, ok := intOf(shortest(modifier.Get("count")))
	return n, ok && typeOf(modifier) == "count"
}

// maxRepeated bounds the JSON values in a selector that lists each choice as often as its weight.
const maxRepeated = 2048

// replaceWeights keeps the draws if it can, by repeating each choice.
func (w *writer) replaceWeights(selector *node) {
	var choices []*node
	var weights []int64
	var total, size int64
	for _, entry := range itemsOf(selector.Get("features")) {
		if weight, _ := intOf(entry.Get("weight")); weight > 0 && has(entry, "data") {
			choices = append(choices, entry.Get("data"))
			weights = append(weights, weight)
			total += weight
			size += weight * int64(sizeOf(entry.Get("data")))
		}
	}
	features := list()
	selector.Set("type", id("random_selector")).Set("features", features)
	switch {
	case total == 0:
		selector.Set("default", placed(typed("no_op"), count(integer(0))))
	case size <= maxRepeated:
		selector.Set("type", id("simple_random_selector"))
		for i, choice := range choices {
			for range weights[i] {
				features.Items = append(features.Items, choice.Clone())
			}
		}
		w.spend(features, selector)
	default:
		last := len(choices) - 1
		for i, choice := range choices[:last] {
			chance := jsontree.NewFloat(float64(weights[i])/float64(total), 32)
			features.Items = append(features.Items, object().Set("chance", chance).Set("feature", choice))
			total -= weights[i]
		}
		selector.Set("default", choices[last])
		w.noteOtherDraws(selector, v26_2, "weighted_random_selector", "a random_selector")
	}
}

func (w *writer) noteOtherDraws(at *node, since Format, what, instead string) {
	w.note(Differs, at, "", "%s is new in %s; it became %s, with the same odds but other draws", what, since.Version(), instead)
}

// trustGuard is for a block_blob behind a filter for its own ground. It never has to look for
// ground further down, so a forest_rock does the same wherever that can rest too.
func (w *writer) trustGuard(placed *node) {
	feature, modifiers := placed.Get("feature"), placed.Get("placement").Items
	ground := feature.Get("can_place_on")
	if typeOf(feature) != "block_blob" || !w.before(v26_1) || len(modifiers) == 0 || ground == nil || has(ground, "offset") {
		return
	}
	rests := w.blocksOf(ground)
	isOutside := func(block string) bool { return !slices.Contains(forestRockGround, block) }
	if alike(modifiers[len(modifiers)-1], filter(below(ground.Clone()))) && rests != nil && !slices.ContainsFunc(rests, isOutside) {
		replace(ground, inTag("forest_rock_can_place_on"))
	}
}

var forestRockGround = slices.Concat(oldDirt, oldStone)

// blocksOf returns the names of the blocks that a predicate lists, or nil if it is of another kind.
func (w *writer) blocksOf(predicate *node) []string {
	switch typeOf(predicate) {
	case "matching_block_tag":
		return w.membersOf(tagID(nameOf(predicate.Get("tag"))))
	case "matching_blocks":
		return w.membersOf(predicate.Get("blocks"))
	}
	return nil
}
