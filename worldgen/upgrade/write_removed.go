package upgrade

import (
	"maps"
	"slices"

	"hzsh/worldgen/jsontree"
)

// This file finds the compositions that stand for a removed type, and gives the type back.
// It knows them by building them: it guesses the old fields, and upgrades the guess.

// A guess reads the fields of a removed type from what may be its plant and its modifiers.
type guess func(plant *node, modifiers []*node) *node

func noFields(*node, []*node) *node { return object() }

// fromEnd returns a modifier by its place from the end, where 1 is the last. It is nil if there are too few.
func fromEnd(modifiers []*node, n int) *node {
	if n > len(modifiers) {
		return nil
	}
	return modifiers[len(modifiers)-n]
}

// item returns an item of a list, or nil.
func item(items *node, i int) *node {
	if all := itemsOf(items); i < len(all) {
		return all[i]
	}
	return nil
}

func highest(provider *node) int64 {
	_, hi, _ := bounds(provider)
	return hi
}

// fieldsOf makes an object of those keys that have a value.
func fieldsOf(values map[string]*node) *node {
	fields := object()
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if values[key] != nil {
			fields.Set(key, values[key])
		}
	}
	return fields
}

func guessBasaltColumns(plant *node, _ []*node) *node {
	cluster := item(plant.Get("features"), 0).Get("data").Get("feature")
	return fieldsOf(map[string]*node{"reach": cluster.Get("column_reach"), "height": cluster.Get("height")})
}

func guessNetherVegetation(plant *node, modifiers []*node) *node {
	spread := fromEnd(modifiers, 2)
	return fieldsOf(map[string]*node{
		"state_provider": plant.Get("to_place"),
		"spread_width":   integer(highest(spread.Get("x")) + 1),
		"spread_height":  integer(highest(spread.Get("y")) + 1),
	})
}

func guessSeaPickle(_ *node, modifiers []*node) *node {
	return fieldsOf(map[string]*node{"count": fromEnd(modifiers, 4).Get("count")})
}

func guessSeagrass(plant *node, _ []*node) *node {
	tall, _ := floatOf(item(plant.Get("features"), 0).Get("weight"))
	short, _ := floatOf(item(plant.Get("features"), 1).Get("weight"))
	return object().Set("probability", decimal(tall/max(tall+short, 1)))
}

func guessTwistingVines(plant *node, modifiers []*node) *node {
	spread := fromEnd(modifiers, 5)
	usual := item(item(plant.Get("layers"), 0).Get("height").Get("distribution"), 0).Get("data")
	return object().Set("spread_width", integer(highest(spread.Get("x")))).
		Set("spread_height", integer(highest(spread.Get("y")))).
		Set("max_height", integer(highest(usual)+1))
}

// removedType returns the feature of a removed type that a plant is, behind the last of some modifiers.
func (w *writer) removedType(plant *node, modifiers []*node) (old *node, p parts, ok bool) {
	for _, r := range removals {
		if r.guess == nil || r.plant != typeOf(plant) || !w.before(r.since) {
			continue
		}
		old = r.guess(plant, modifiers)
		setFirst(old, "type", id(r.name))
		// What the upgrade builds of a well depends on whether the game's data has its templates.
		for _, stack := range []Stack{trusting{}, emptyGame{}} {
			p = r.split(newUpgrader(File{Root: object()}, stack), old)
			if p.plant != nil && endsWith(modifiers, p.tail) && alike(p.plant, plant) {
				return old, p, true
			}
		}
	}
	return nil, parts{}, false
}

// emptyGame is the Stack of a game that has nothing.
type emptyGame struct{ trusting }

func (emptyGame) Has(string, string) bool { return false }

func endsWith(modifiers, tail []*node) bool {
	return len(tail) <= len(modifiers) && slices.EqualFunc(modifiers[len(modifiers)-len(tail):], tail, alike)
}

// rejoinRemoved is for a placed feature whose last modifiers belong to its feature.
func (w *writer) rejoinRemoved(placed *node, isWhole bool) {
	plant, placement := placed.Get("feature"), placed.Get("placement")
	if !plant.Is(jsontree.Object) || len(placement.Items) == 0 {
		return
	}
	own, _ := cutBiomeFilter(placement.Items)
	old, p, ok := w.removedType(plant, own)
	p.early = p.early && !isWhole
	if ok && p.detach(placed) {
		replace(plant, old)
	}
}

// cutBiomeFilter splits off the biome filter that closes some modifiers, if one does.
func cutBiomeFilter(modifiers []*node) (own, closing []*node) {
	if last := len(modifiers) - 1; last >= 0 && isBiomeFilter(modifiers[last]) {
		return modifiers[:last], modifiers[last:]
	}
	return modifiers, nil
}

// detach undoes what attach did to the modifiers. It reports false, and
// changes nothing, if they do not end with p's.
func (p parts) detach(placed *node) bool {
	placement := placed.Get("placement")
	own, closing := placement.Items, []*node(nil)
	if p.early {
		own, closing = cutBiomeFilter(own)
	}
	if !endsWith(own, p.tail) {
		return false
	}
	own = slices.Clone(own[:len(own)-len(p.tail)])
	if p.early && slices.ContainsFunc(p.tail, isHeightmap) {
		// The biome filter now comes first, and needs the height.
		at := len(own)
		for at > 0 && typeOf(own[at-1]) == "count" && slices.ContainsFunc(own[:at], isInSquare) {
			at--
		}
		own = slices.Insert(own, at, heightmap("OCEAN_FLOOR_WG"))
	}
	placement.Items = append(own, closing...)
	return true
}

func isInSquare(modifier *node) bool { return typeOf(modifier) == "in_square" }

// rejoinCoral is for the two corals that kept their type, and had no fields.
func (w *writer) rejoinCoral(feature *node) bool {
	name := typeOf(item(feature.Get("features"), 0).Get("feature"))
	if name != "coral_claw" && name != "coral_tree" || !alike(feature, coralOfAnyColour(name)) {
		return false
	}
	replace(feature, typed(name))
	return true
}

// rejoinSculk gives a sculk patch its catalyst and its shriekers back.
func (w *writer) rejoinSculk(feature *node) bool {
	patch := item(feature.Get("features"), 0).Get("feature")
	if typeOf(feature) != "sequence" || typeOf(patch) != "sculk_patch" {
		return false
	}
	catalyst := item(feature.Get("features"), 1)
	growths := integer(0)
	if both := catalyst.Get("feature").Get("features"); both != nil {
		catalyst = item(both, 0)
		growths = item(item(both, 1).Get("placement"), 0).Get("count")
	}
	odds := item(catalyst.Get("placement"), 0).Get("chance")
	if odds == nil || growths == nil {
		return false
	}
	old := patch.Clone().Set("extra_rare_growths", growths).Set("catalyst_chance", odds)
	rebuilt := old.Clone()
	splitSculkPatch(nil, site{node: rebuilt})
	if !alike(rebuilt, feature) {
		return false
	}
	replace(feature, old)
	return true
}

// undoSculkPatch is for a patch that has neither a catalyst nor shriekers.
func undoSculkPatch(_ *writer, s site) {
	if s.isFeature("sculk_patch") && !has(s.node, "catalyst_chance") {
		s.Set("extra_rare_growths", integer(0)).Set("catalyst_chance", decimal(0))
	}
}
