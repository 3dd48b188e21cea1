package upgrade

import (
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
)

// Before 26.3 a density function meant different things to different readers.
// The noise settings supplied the cells of interpolated, and could swap three
// noises. This file follows a reader down through a function, of any version.

// A cell is the size in blocks over which interpolated interpolates. It is zero
// where interpolated passed its input through.
type cell struct{ xz, y int64 }

// usualCell is the overworld's, which 26.3 has written into vanilla's functions.
var usualCell = cell{4, 8}

func (c cell) setOn(interpolated *node) *node {
	return interpolated.Set("cell_size_xz", integer(c.xz)).Set("cell_size_y", integer(c.y))
}

// A wiring is what a function took from its reader, and must now state itself.
type wiring struct {
	cell   cell
	legacy bool // whether the legacyNoises were swapped
}

// A grid is the positions at which a function is read.
type grid uint8

const (
	everyBlock  grid = iota
	everyFourth      // x and z are multiples of 4
	cellCorners
)

// A reading is one way in which some noise settings read a function.
type reading struct {
	wiring
	grid  grid
	level bool // y is always 0
	fixed bool // the settings are for 26.3, so they are never given a copy of the function
	layer int  // of the settings' pack
}

// inside returns how the inputs of n are read, if n is read as r.
func (r reading) inside(n *node) reading {
	switch typeOf(n) {
	case "interpolated":
		if r.cell != (cell{}) {
			r.grid = cellCorners
		}
		r.cell = cell{}
	case "flat_cache":
		r.cell = cell{}
		r.grid = everyFourth
		r.level = true
	case "find_top_surface":
		r.cell, r.level = cell{}, false
	}
	return r
}

// follow visits n and all that is written inside it, outermost first. It does not follow ids.
func (r reading) follow(n *node, visit func(*node, reading)) {
	visit(n, r)
	inner := r.inside(n)
	for _, input := range inputsOf(n) {
		inner.follow(input, visit)
	}
}

// inputKeys hold density functions, or the splines that lead to them.
var inputKeys = strings.Fields(`input argument argument1 argument2 left right shift_x shift_y shift_z
	when_in_range when_out_of_range functions density upper_bound multiple base exponent alpha first second
	spline points coordinate value`)

// inputsOf returns what a function or a spline is worked out from. Among them,
// a string is the id of a function. Any object in a mod's type may be one too.
func inputsOf(n *node) (inputs []*node) {
	holdsInputs := inputTest(n)
	for _, m := range n.Members {
		if holdsInputs(m) {
			inputs = append(inputs, itemsOf(m.Value)...)
		}
	}
	return inputs
}

// inputTest returns a test for the members of n that hold an input or a list of them.
func inputTest(n *node) func(jsontree.Member) bool {
	samples, modded := isShift(n), isModded(n) // the argument of a shift is a noise
	return func(m jsontree.Member) bool {
		return !samples && slices.Contains(inputKeys, m.Key) || modded && m.Value.Is(jsontree.Object)
	}
}

// noiseOf returns the id of the noise that n samples, or nil.
func noiseOf(n *node) *node {
	switch {
	case isShift(n):
		return argumentOf(n)
	case isModded(n):
		return nil
	}
	return n.Get("noise")
}

func lacksCell(n *node) bool { return typeOf(n) == "interpolated" && !has(n, "cell_size_xz") }

// takesCell reports whether n, in file, is an interpolated that an older pack
// expects to follow the noise settings. So it does of vanilla's own, although
// 26.3 has fixed their cells.
func takesCell(n *node, file File) bool {
	if lacksCell(n) {
		return file.lowest() < Current
	}
	return file.Vanilla && typeOf(n) == "interpolated"
}

// A routed function is one that noise settings name.
type routed struct {
	*node
	reading reading
}

// routedBy returns the functions that the settings, which stand in file, put to use.
func routedBy(settings *node, file File) (functions []routed) {
	router := settings.Get("noise_router")
	filling := reading{wiring: wiring{cell: usualCell}, fixed: file.lowest() >= Current || !isOldRouter(router), layer: file.Layer}
	if !filling.fixed {
		filling.wiring = wiring{cellOf(settings), swapsNoises(settings, file)}
	}
	// Only what was asked while a chunk was filled, block by block, was interpolated.
	points := filling
	points.cell = cell{}
	climate := points
	climate.grid = everyFourth
	surface := climate
	surface.level = true

	add := func(holder *node, keys string, r reading) {
		for key := range strings.FieldsSeq(keys) {
			if n := holder.Get(key); n != nil {
				functions = append(functions, routed{n, r})
			}
		}
	}
	add(router, "final_density", filling)
	add(router, "temperature vegetation continents erosion depth ridges initial_density_without_jaggedness", climate)
	add(router, "preliminary_surface_level chunk_surface_level", surface)
	if isSet(settings.Get("ore_veins_enabled")) {
		add(router, "vein_toggle vein_ridged vein_gap", filling)
	}
	aquifers := settings.Get("aquifers")
	if !filling.fixed && isSet(settings.Get("aquifers_enabled")) {
		aquifers = router
	}
	add(aquifers, "barrier", filling)
	add(aquifers, "fluid_level_floodedness fluid_level_spread lava", points)
	return functions
}

// isSet also takes a number, as the game did before 1.20.5.
func isSet(flag *node) bool {
	number, _ := intOf(flag)
	return isBool(flag, true) || number%256 != 0
}

// settingsIn returns the noise settings that are written out in a file.
func settingsIn(registry string, root *node) (settings []*node) {
	if registry == settingsRegistry {
		return []*node{root}
	}
	for _, dimension := range dimensionsIn(registry, root) {
		if inline := dimension.Get("generator").Get("settings"); has(inline, "noise_router") {
			settings = append(settings, inline)
		}
	}
	return settings
}

func dimensionsIn(registry string, root *node) []*node {
	switch registry {
	case dimensionRegistry:
		return []*node{root}
	case presetRegistry:
		return root.Get("dimensions").Children()
	}
	return nil
}
