package upgrade

import (
	"slices"
	"strings"

	"hzsh/worldgen/jmath"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file writes density functions with the types that the target has.

func (t *terrainWriter) writeFunctionFile() {
	if t.isSpawnFunction(t.file.ID) {
		t.file.Root = nil
		return
	}
	if t.lacksID(densityRegistry, t.file.ID) {
		t.dropFile()
		return
	}
	r := reader{spacing: cell{1, 1}, unknown: true}
	if t.dependsOnReader(t.file.Root) {
		r = t.readerOfFile()
	}
	t.file.Root = t.function(t.file.Root, r)
	if t.file.Root.Is(jsontree.String) {
		t.file.Root = unary("cache_once", t.file.Root) // a file cannot be just an id
	}
}

// dependsOnReader spares most files the search for the noise settings that read them.
func (t *terrainWriter) dependsOnReader(root *node) (depends bool) {
	t.newTraversal(func(n *node, _ reader) {
		samplesSwapped := samplesLegacyNoise(n) || formerNoise(nameOf(noiseOf(n))) != ""
		depends = depends || samplesSwapped || slices.Contains([]string{"cache", "interpolated", "slice"}, typeOf(n))
	}).follow(root, reader{})
	return depends
}

// function returns a new tree that gives the target the value of n, when it is read as r.
func (t *terrainWriter) function(n *node, r reader) *node {
	if n == nil || !t.enter() {
		return decimal(0)
	}
	defer t.leave()
	if n.Is(jsontree.String) {
		return t.reference(n, r)
	}
	if !n.Is(jsontree.Object) {
		return n.Clone()
	}
	if old := t.formerType(n, r); old != nil {
		return old
	}
	if equal := t.olderExpression(n, r); equal != nil {
		return t.function(equal, r)
	}
	inner := t.inside(n, r)
	written := mapInputs(n, func(input *node) *node { return t.function(input, inner) })
	t.unswapNoise(written)
	return written
}

// mapInputs returns a copy of n with other inputs.
func mapInputs(n *node, change func(*node) *node) *node {
	result := &node{Kind: n.Kind, Place: n.Place}
	holdsInputs := inputTest(n)
	for _, m := range n.Members {
		switch {
		case !holdsInputs(m):
			m.Value = m.Value.Clone()
		case m.Value.Is(jsontree.Array):
			changed := list()
			for _, item := range m.Value.Items {
				changed.Items = append(changed.Items, change(item))
			}
			m.Value = changed
		default:
			m.Value = change(m.Value)
		}
		result.Members = append(result.Members, m)
	}
	return result
}

// reference keeps an id if the target's file for it will do, and otherwise writes the function out.
func (t *terrainWriter) reference(n *node, r reader) *node {
	name := resource.Qualify(n.Text)
	if original := t.originalOf(name); original != name && t.servesForCopy(original, name, r) {
		return t.function(text(original), r)
	}
	isMadeUp := (!t.isFile(name) || t.isSpawnFunction(name)) && t.functionNamed(n) != nil
	isRounded := !r.unknown && !r.onFours() && t.roundsColumns(n)
	if isMadeUp || isRounded || t.lacksID(densityRegistry, name) {
		return t.function(t.contentOf(densityRegistry, n), r)
	}
	return n.Clone()
}

// originalOf returns the id of the function that the upgrade has made a copy of. Any other id it returns as it is.
func (t *terrainWriter) originalOf(name string) string {
	if t.isFile(name) {
		return name
	}
	return copySuffix.ReplaceAllString(name, "")
}

// isSpawnFunction reports whether the upgrade took a function out of a router, for a spawn target to name. It goes back there.
func (t *terrainWriter) isSpawnFunction(name string) bool {
	owner := spawnSuffix.ReplaceAllString(name, "")
	hasOwner := func(registry string) bool { return t.Library.Tree(registry, owner) != nil }
	return owner != name && slices.ContainsFunc(holdersOfSettings, hasOwner)
}

// servesForCopy reports whether the target makes of a function, when it reads it as r, what its copy states.
func (t *terrainWriter) servesForCopy(original, copied string, r reader) bool {
	if t.Library.Defines(densityRegistry, original) {
		return t.sameButForCells(text(original), text(copied))
	}
	return t.isFile(original) && copySuffix.FindStringSubmatch(copied)[1] == r.suffix()
}

// formerType returns n as a type that 26.3 has lost, or nil if it is none.
func (t *terrainWriter) formerType(n *node, r reader) *node {
	switch typeOf(n) {
	case "cache":
		return t.cache(n.Get("input"), r)
	case "slice":
		return t.slice(n, r)
	case "max":
		if t.same(endIslands(), n) {
			return typed("end_islands")
		}
	case "abs":
		if t.before(v26_2) {
			return t.formerSampler(n, r)
		}
	}
	return nil
}

func (t *terrainWriter) formerSampler(n *node, r reader) *node {
	for _, mapper := range []string{"type_1", "type_2"} {
		if found := t.match(weirdSampler(mapper, hole("input"), hole("noise")), n); found != nil {
			sampler := unary("weird_scaled_sampler", t.function(found["input"], r)).
				Set("noise", found["noise"].Clone()).Set("rarity_value_mapper", text(mapper))
			t.unswapNoise(sampler)
			return sampler
		}
	}
	return nil
}

// cache picks the kind of cache that saves the target most work and changes no value. A flat_cache
// holds a chunk's columns at every fourth block, a cache_2d the last column, and a cache_once the last position.
func (t *terrainWriter) cache(input *node, r reader) *node {
	written := t.function(input, r)
	kind := typeOf(written)
	switch {
	case input == nil || kind == "flat_cache" || kind == "end_islands" && r.corners:
		return written
	case t.axesOf(input) != horizontal || strings.HasPrefix(kind, "blend_"): // the game keeps the blending for the chunk itself
		return unary("cache_once", written)
	case !r.onFours() || kind == "end_islands" || typeOf(t.functionNamed(input)) == "cache":
		return unary("cache_2d", written)
	case isShift(written) || holdsSpline(written):
		// These are costly or often read, and a flat_cache keeps nothing outside its chunk.
		return unary("flat_cache", unary("cache_2d", written))
	}
	return unary("flat_cache", written)
}

func holdsSpline(n *node) bool {
	return typeOf(n) == "spline" || slices.ContainsFunc(inputsOf(n), holdsSpline)
}

// slice works the coordinate into its input where it can. A flat_cache comes second, since from
// memory of the game it set y to 0 only for the chunk that was being made.
func (t *terrainWriter) slice(n *node, r reader) *node {
	input := n.Get("input")
	y, _ := intOf(n.Get("coordinate"))
	if input == nil || nameOf(n.Get("axis")) != "y" {
		if input != nil && t.axesOf(input)&(horizontal|unknownAxes) == 0 {
			return t.function(input, r)
		}
		return t.refused(n, v26_3, "a slice on x or z", "do without it")
	}
	if level := t.atLevel(input, y); level != nil {
		return t.function(level, r)
	}
	if y != 0 {
		return t.refused(n, v26_3, "a slice of this function at a y other than 0", "slice it at 0, or do without it")
	}
	if !r.onFours() && !r.unknown {
		t.note(Differs, n, "read it inside an interpolated",
			"before 26.3 this slice is a flat_cache, which gives one value to each 4 by 4 columns")
	} else if t.axesOf(input)&vertical != 0 {
		t.note(Differs, n, "", "before 26.3 this slice is a flat_cache, which holds y at 0 only inside the chunk that is being made")
	}
	r.spacing = cell{4, 0}
	r.cell = cell{}
	return unary("flat_cache", t.function(input, r))
}

// atLevel returns a function that has everywhere the value that n has at one y, or nil if there is none.
func (t *terrainWriter) atLevel(n *node, y int64) *node {
	found := t.axesOf(n)
	if found&unknownAxes != 0 || !t.enter() {
		return nil
	}
	defer t.leave()
	if found&vertical == 0 {
		return n
	}
	switch typeOf(n) {
	case "old_blended_noise", "distance_to_point", "beardifier":
		return nil
	case "gradient":
		return decimal(rampOf(n).at(y))
	case "shift":
		sample := typed("noise").Set("noise", fieldOr(n, "noise", text(""))).Set("xz_scale", decimal(0.25)).Set("y_scale", decimal(0.25))
		return t.atLevel(timesNumber(sample, 4), y)
	case "interpolated":
		if size := cellIn(n).y; y%size != 0 {
			return t.betweenLevels(n, y, size)
		}
	}
	if root := t.functionNamed(n); root != nil {
		return t.atLevel(root, y)
	}
	return t.inputsAtLevel(n, y)
}

func (t *terrainWriter) betweenLevels(interpolated *node, y, size int64) *node {
	offset := jmath.FloorMod(y, size)
	first, second := t.atLevel(interpolated, y-offset), t.atLevel(interpolated, y-offset+size)
	if first == nil || second == nil {
		return nil
	}
	return typed("lerp").Set("alpha", decimal(float64(offset)/float64(size))).Set("first", first).Set("second", second)
}

func (t *terrainWriter) inputsAtLevel(n *node, y int64) *node {
	failed := false
	level := mapInputs(n, func(input *node) *node {
		if level := t.atLevel(input, y); level != nil {
			return level
		}
		failed = true
		return input
	})
	if failed {
		return nil
	}
	if scale, _ := floatOf(n.Get("y_scale")); scale != 0 {
		level.Set("y_scale", decimal(0))
		if y != 0 {
			level.Set("shift_y", binary("add", timesNumber(decimal(1), float64(y)*scale), fieldOrDefault(level, "shift_y")))
		}
	}
	return level
}
