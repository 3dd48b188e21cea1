package upgrade

import (
	"slices"

	"hzsh/worldgen/jsontree"
)

// This file holds the changes of shape in density functions. Those that depend
// on other files have been made by then: see wiring.go, and write_density.go for the way back.

var densitySteps = []step{
	{
		since: v26_2, name: "weird_scaled_sampler", isType: true,
		message: "weird_scaled_sampler was removed", instead: "use the abs of an interval_select",
		match: func(s site) bool { return s.isDensity("weird_scaled_sampler") },
		apply: replaceWeirdSampler,
	},
	renamedDensity("invert", "reciprocal", undoReciprocal),
	renamedDensity("shifted_noise", "noise", undoShifts),
	renamedDensity("cache_once", "cache", nil),
	renamedDensity("cache_2d", "cache", nil),
	renamedDensity("cache_all_in_cell", "cache", nil),
	{
		since: v26_3, name: "flat_cache", isType: true,
		message: "flat_cache was removed", instead: "use cache, around a slice at y = 0 if its input depends on y",
		match: func(s site) bool { return s.isDensity("flat_cache") },
		apply: func(_ *upgrader, s site) { retypeDensity(s.node, "cache") },
	},
	{
		since: v26_3, name: "y_clamped_gradient", isType: true,
		message: "y_clamped_gradient was removed", instead: "use a gradient on the axis y",
		match: func(s site) bool { return s.isDensity("y_clamped_gradient") },
		apply: replaceClampedGradient,
		undo:  undoGradient,
	},
	{
		since: v26_3, name: "end_islands", isType: true,
		message: "end_islands was removed", instead: "name minecraft:end/islands, since end_outer_islands lacks the main island",
		match: func(s site) bool { return s.isDensity("end_islands") },
		apply: func(_ *upgrader, s site) { replace(s.node, endIslands()) },
	},
	{
		since: v26_3, name: "argument1", message: `"argument1" and "argument2" were renamed`, instead: `write "left" and "right"`,
		match: func(s site) bool { return s.isGameDensity() && has(s.node, "argument1") && !has(s.node, "left") },
		apply: func(_ *upgrader, s site) {
			rekey(s.node, "argument1", "left")
			rekey(s.node, "argument2", "right")
		},
		undo: func(_ *writer, s site) {
			if s.isGameDensity() {
				rekey(s.node, "left", "argument1")
				rekey(s.node, "right", "argument2")
			}
		},
	},
	{
		since: v26_3, name: "argument", message: `"argument" was renamed`,
		instead: `write "value" in a constant, "noise" in a shift, and otherwise "input"`,
		match: func(s site) bool {
			return s.isGameDensity() && has(s.node, "argument") && !has(s.node, argumentKey(s.node))
		},
		apply: func(_ *upgrader, s site) { rekey(s.node, "argument", argumentKey(s.node)) },
		undo:  undoArgument,
	},
	{
		since: v26_3, message: "interpolated came to need its own cell sizes",
		instead: "add cell_size_xz and cell_size_y, which are 4 times the size_horizontal and size_vertical of the noise settings",
		match:   func(s site) bool { return s.role == densityRole && lacksCell(s.node) },
		apply:   func(_ *upgrader, s site) { usualCell.setOn(s.node) },
		undo: func(_ *writer, s site) {
			if s.isDensity("interpolated") {
				removeKeys(s.node, "cell_size_xz cell_size_y")
			}
		},
	},
}

func (s site) isDensity(name string) bool { return s.role == densityRole && typeOf(s.node) == name }

// isGameDensity reports whether s is a density function of one of the game's own types.
func (s site) isGameDensity() bool {
	return s.role == densityRole && typeOf(s.node) != "" && !isModded(s.node)
}

func isShift(n *node) bool {
	return slices.Contains([]string{"shift", "shift_a", "shift_b"}, typeOf(n))
}

func isCache(n *node) bool {
	return slices.Contains([]string{"cache", "cache_once", "cache_2d", "cache_all_in_cell", "flat_cache"}, typeOf(n))
}

// argumentKey returns what the "argument" of a function is called in 26.3.
func argumentKey(n *node) string {
	switch {
	case typeOf(n) == "constant":
		return "value"
	case isShift(n):
		return "noise"
	}
	return "input"
}

// argumentOf returns the only operand of a function, under its old name or its new one.
func argumentOf(n *node) *node {
	if argument := n.Get(argumentKey(n)); argument != nil {
		return argument
	}
	return n.Get("argument")
}

func undoArgument(_ *writer, s site) {
	kind := typeOf(s.node)
	if s.role == densityRole && (isShift(s.node) || kind == "constant" || kind == "reciprocal" || slices.Contains(argumentTypes, kind)) {
		rekey(s.node, argumentKey(s.node), "argument")
	}
}

func undoReciprocal(_ *writer, s site) {
	if s.isDensity("reciprocal") {
		replace(s.Get("type"), id("invert"))
	}
}

var shiftKeys = []string{"shift_x", "shift_y", "shift_z"}

// undoShifts states all three shifts, as shifted_noise required.
func undoShifts(_ *writer, s site) {
	if !s.isDensity("noise") || !slices.ContainsFunc(shiftKeys, func(key string) bool { return has(s.node, key) }) {
		return
	}
	replace(s.Get("type"), id("shifted_noise"))
	for _, key := range shiftKeys {
		if !has(s.node, key) {
			s.Set(key, decimal(0))
		}
	}
}

func renamedDensity(old, new string, undo func(*writer, site)) step {
	return step{
		since: v26_3, name: old, isType: true, message: "the density function " + old + " was removed", instead: "use " + new,
		match: func(s site) bool { return s.isDensity(old) },
		apply: func(_ *upgrader, s site) { retypeDensity(s.node, new) },
		undo:  undo,
	}
}

// retypeDensity renames the argument along with the type, so that one old
// function counts as one fault.
func retypeDensity(n *node, kind string) {
	replace(n.Get("type"), id(kind))
	rekey(n, "argument", "input")
	// Two kinds of cache often stood one inside the other, and are now the same.
	if input := n.Get("input"); kind == "cache" && typeOf(input) == "cache" && has(input, "input") {
		n.Set("input", input.Get("input"))
	}
}

func dropOldArguments(s site) {
	if s.isGameDensity() {
		removeKeys(s.node, "argument argument1 argument2")
	}
}

func replaceClampedGradient(_ *upgrader, s site) {
	replace(s.Get("type"), id("gradient"))
	s.Set("axis", text("y"))
	rekey(s.node, "from_y", "from_coordinate")
	rekey(s.node, "to_y", "to_coordinate")
	// A step is now spelt as a slope one block long. The old value at the step itself was NaN.
	if from, to, ok := between(s.node, "from_coordinate", "to_coordinate"); ok && from == to {
		replace(s.Get("to_coordinate"), integer(to+1))
	}
}

// undoGradient meets only those that are clamped and on y, since the others have been replaced.
func undoGradient(_ *writer, s site) {
	if s.isDensity("gradient") {
		replace(s.Get("type"), id("y_clamped_gradient"))
		removeKeys(s.node, "axis tiling")
		rekey(s.node, "from_coordinate", "from_y")
		rekey(s.node, "to_coordinate", "to_y")
	}
}

// rarityMappers has the steps by which weird_scaled_sampler chose how far to
// stretch its noise. There is one more rarity than there are thresholds.
var rarityMappers = map[string]struct{ thresholds, rarities []float64 }{
	"type_1": {[]float64{-0.5, 0, 0.5}, []float64{0.75, 1, 1.5, 2}},
	"type_2": {[]float64{-0.75, -0.5, 0.5, 0.75}, []float64{0.5, 0.75, 1, 2, 3}},
}

func replaceWeirdSampler(_ *upgrader, s site) {
	mapper := nameOf(s.Get("rarity_value_mapper"))
	if _, ok := rarityMappers[mapper]; ok && has(s.node, "input") && s.Get("noise").Is(jsontree.String) {
		replace(s.node, weirdSampler(mapper, s.Get("input"), s.Get("noise")))
	}
}

// weirdSampler returns what 26.3 writes for a weird_scaled_sampler.
func weirdSampler(mapper string, input, noise *node) *node {
	thresholds, functions := list(), list()
	for _, threshold := range rarityMappers[mapper].thresholds {
		thresholds.Items = append(thresholds.Items, decimal(threshold))
	}
	for _, rarity := range rarityMappers[mapper].rarities {
		stretched := typed("noise").Set("noise", noise.Clone()).
			Set("xz_scale", decimal(1/rarity)).Set("y_scale", decimal(1/rarity))
		functions.Items = append(functions.Items, binary("mul", stretched, decimal(rarity)))
	}
	return unary("abs", typed("interval_select").Set("input", input).Set("thresholds", thresholds).Set("functions", functions))
}

// endIslands is written out, since older game data has no minecraft:end/islands.
// The main island is a cone, on the scale of the outer ones: (height - 8) / 128.
func endIslands() *node {
	distance := typed("distance_to_point").Set("point", triple(0, 0, 0)).Set("metric", text("euclidean"))
	height := clamp(binary("sub", decimal(100), distance), -100, 80)
	mainIsland := binary("mul", binary("sub", height, decimal(8)), decimal(1.0/128))
	return unary("cache", binary("max", atLevelZero(mainIsland), typed("end_outer_islands")))
}
