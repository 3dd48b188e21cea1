package upgrade

import (
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file works out how an older game would read the functions of 26.3's noise settings.
// That decides which caches are safe, and whether an interpolated keeps its meaning.

// A reader is one way in which the target reads a function.
type reader struct {
	wiring       // what the target's noise settings supply
	spacing cell // the positions are multiples of this; y is 0 if it is always 0
	corners bool // the positions are the corners of an interpolated
	inVeins bool // it shapes only ore veins
	unknown bool // no noise settings are known to read the function
}

// onFours reports whether a flat_cache, which rounds x and z, would leave them as they are.
func (r reader) onFours() bool { return r.spacing.xz%4 == 0 }

// and returns a reader that asks for all that r and other do.
func (r reader) and(other reader) reader {
	r.spacing = cell{commonDivisor(r.spacing.xz, other.spacing.xz), commonDivisor(r.spacing.y, other.spacing.y)}
	r.corners = r.corners && other.corners
	r.legacy = r.legacy && other.legacy
	if r.cell == (cell{}) {
		r.cell = other.cell
	}
	return r
}

func commonDivisor(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// The readers of one noise settings.
type readers struct{ blocks, points, climate, surface reader }

func (t *terrainWriter) readersFor(settings *node, c cell) readers {
	legacy := t.before(v26_1) && isSet(settings.Get("legacy_random_source"))
	spaced := func(xz, y int64) reader { return reader{wiring: wiring{legacy: legacy}, spacing: cell{xz, y}} }
	all := readers{blocks: spaced(1, 1), points: spaced(1, 1), climate: spaced(4, 4), surface: spaced(4, 0)}
	all.blocks.cell = c
	return all
}

// ofKey returns the reader of a function in the router or the aquifers, under its old key or its new one.
func (all readers) ofKey(key string) reader {
	switch key {
	case "final_density", "barrier":
		return all.blocks
	case "vein_toggle", "vein_ridged", "vein_gap":
		ofVeins := all.blocks
		ofVeins.inVeins = true
		return ofVeins
	case "fluid_level_floodedness", "fluid_level_spread", "lava":
		return all.points
	case "chunk_surface_level", "surface_level", "preliminary_surface_level":
		return all.surface
	}
	return all.climate
}

func cellIn(interpolated *node) cell {
	xz, y, _ := between(interpolated, "cell_size_xz", "cell_size_y")
	return cell{max(xz, 1), max(y, 1)}
}

// agree reports whether two conditions hold, each only if the input of an interpolated depends on its axes.
func (t *terrainWriter) agree(interpolated *node, across, upward bool) bool {
	found := t.axesOf(interpolated)
	return (across || found&(horizontal|unknownAxes) == 0) && (upward || found&(vertical|unknownAxes) == 0)
}

// isIdle reports whether an interpolated is only read at its corners, where it equals its input.
func (t *terrainWriter) isIdle(interpolated *node, r reader) bool {
	c := cellIn(interpolated)
	return t.agree(interpolated, r.spacing.xz%c.xz == 0, r.spacing.y%c.y == 0)
}

// inside returns how the inputs of n are read, if n is read as r.
func (t *terrainWriter) inside(n *node, r reader) reader {
	switch typeOf(n) {
	case "interpolated":
		if r.cell != (cell{}) && !t.isIdle(n, r) {
			r.spacing = r.cell
			r.cell = cell{}
			r.corners = true
		}
	case "find_top_surface":
		r.spacing.y, _ = intOf(n.Get("cell_height"))
		r.cell = cell{}
		r.corners = false
	case "slice":
		if nameOf(n.Get("axis")) == "y" {
			r.spacing.y, _ = intOf(n.Get("coordinate"))
		}
	}
	return r
}

// A traversal visits functions and all that they lead to, outermost first. It enters each file once for each reader.
type traversal struct {
	*terrainWriter
	visit func(*node, reader)
	seen  map[visitedFile]bool
}

type visitedFile struct {
	root *node
	by   reader
}

func (t *terrainWriter) newTraversal(visit func(*node, reader)) traversal {
	return traversal{t, visit, map[visitedFile]bool{}}
}

func (t traversal) follow(n *node, r reader) {
	if n == nil {
		return
	}
	t.visit(n, r)
	if root := t.functionNamed(n); root != nil && !t.seen[visitedFile{root, r}] {
		t.seen[visitedFile{root, r}] = true
		t.follow(root, r)
	}
	inner := t.inside(n, r)
	for _, input := range inputsOf(n) {
		t.follow(input, inner)
	}
}

// followSettings leaves out the aquifers' exclusion, which the target has in its code.
func (t traversal) followSettings(settings *node, all readers) {
	router, aquifers := settings.Get("noise_router"), settings.Get("aquifers")
	t.follow(router.Get("final_density"), all.blocks)
	for key := range strings.FieldsSeq("temperature vegetation continents erosion depth ridges") {
		t.follow(router.Get(key), all.climate)
	}
	t.follow(t.cornerLevel(router.Get("chunk_surface_level")), all.surface)
	for _, key := range slices.Concat(aquiferKeys, []string{"surface_level"}) {
		t.follow(aquifers.Get(key), all.ofKey(key))
	}
	t.followVeins(settings.Get("material_rule"), all.ofKey("vein_toggle"))
}

func (t traversal) followVeins(rule *node, r reader) {
	if root := t.named(materialRuleRegistry, rule); root != nil && !t.seen[visitedFile{root, r}] {
		t.seen[visitedFile{root, r}] = true
		t.followVeins(root, r)
	}
	for _, inner := range itemsOf(rule.Get("sequence")) {
		t.followVeins(inner, r)
	}
	for key := range strings.FieldsSeq("density richness filler_gap") {
		t.follow(rule.Get(key), r)
	}
}

// chooseCell returns the one size of cell that older settings have, which is that of their first interpolated.
func (t *terrainWriter) chooseCell(settings *node) cell {
	var found []*node
	t.newTraversal(func(n *node, r reader) {
		if typeOf(n) == "interpolated" && r.cell != (cell{}) && !t.isIdle(n, r) {
			found = append(found, n)
		}
	}).followSettings(settings, t.readersFor(settings, usualCell))

	chosen := usualCell
	level := t.resolve(t.cornerLevel(settings.Get("noise_router").Get("chunk_surface_level")))
	if height, _ := intOf(level.Get("cell_height")); fitsHeight(height, settings) {
		chosen.y = height
	}
	for _, n := range slices.Backward(found) {
		c := cellIn(n)
		if fitsWidth(c.xz) && !t.agree(n, false, true) {
			chosen.xz = c.xz
		}
		if fitsHeight(c.y, settings) && !t.agree(n, true, false) {
			chosen.y = c.y
		}
	}
	return chosen
}

// fitsWidth and fitsHeight report whether older settings can have a size of cell. From
// memory of the game, it filled only whole cells, so a size of 12 could leave gaps.
func fitsWidth(size int64) bool { return size == 4 || size == 8 || size == 16 }

func fitsHeight(size int64, settings *node) bool {
	minY, height, _ := between(settings.Get("noise"), "min_y", "height")
	return fitsWidth(size) || size == 12 && minY%size == 0 && height%size == 0
}

// checkReading refuses a function that the target would give another meaning when it reads it as r.
func (t *terrainWriter) checkReading(n *node, r reader) {
	if typeOf(n) == "interpolated" && !t.isIdle(n, r) {
		switch c := cellIn(n); {
		case r.cell == (cell{}):
			t.refused(n, v26_3, "interpolating for a climate, an aquifer's levels, a search for the surface or another interpolated",
				"read its input there, without interpolated")
		case t.agree(n, c.xz == r.cell.xz, c.y == r.cell.y):
		case r.inVeins:
			t.note(Differs, n, "", "before 26.3 ore veins are interpolated with the cells of the ground, which changes their shapes")
		default:
			t.refused(n, v26_3, "an interpolated with cells of its own",
				"give every interpolated of the noise settings the same sizes, each of 4, 8 or 16")
		}
	}
	if !t.before(v26_1) {
		return
	}
	switch noise := nameOf(noiseOf(n)); {
	case r.legacy && samplesLegacyNoise(n):
		t.refused(n, v26_1, "reading the noise "+resource.Qualify(noise)+" with legacy_random_source",
			"use a noise of your own")
	case !r.legacy && formerNoise(noise) != "":
		t.refused(n, v26_1, "reading the noise "+resource.Qualify(noise)+" without legacy_random_source",
			"use a noise of your own")
	}
}

// readerOfFile returns all the ways in which the function that is being written is read. It checks
// those of the game's own noise settings, since nothing else will.
func (t *terrainWriter) readerOfFile() reader {
	joint := reader{wiring: wiring{cell: usualCell}, spacing: cell{1, 1}, unknown: true}
	check := t.newTraversal(t.checkReading)
	for _, settings := range t.allSettings() {
		t.newTraversal(func(n *node, r reader) {
			if !n.Is(jsontree.String) || t.originalOf(resource.Qualify(n.Text)) != t.file.ID {
				return
			}
			if joint.unknown {
				joint = r
			}
			joint = joint.and(r)
			if settings.isVanilla && resource.Qualify(n.Text) == t.file.ID {
				check.follow(t.file.Root, r)
			}
		}).followSettings(settings.node, t.readersFor(settings.node, t.chooseCell(settings.node)))
	}
	if joint.unknown && resource.InGame(t.file.ID) && t.Library.Defines(densityRegistry, t.file.ID) {
		check.follow(t.file.Root, joint) // without the game's data, take it for a part of the overworld
	}
	return joint
}

type knownSettings struct {
	*node
	isVanilla bool
}

func (t *terrainWriter) allSettings() (all []knownSettings) {
	for _, registry := range holdersOfSettings {
		for _, name := range t.Library.IDs(registry) {
			for _, settings := range settingsIn(registry, t.Library.Tree(registry, name)) {
				all = append(all, knownSettings{settings, !t.Library.Defines(registry, name)})
			}
		}
	}
	return all
}

// axesOf works out the axes of a function, through its ids.
func (t *terrainWriter) axesOf(n *node) axes {
	found, ok := t.axes[n]
	if ok {
		return found
	}
	t.axes[n] = unknownAxes // for a cycle to find
	if root := t.functionNamed(n); root != nil {
		found = t.axesOf(root)
	} else {
		found = axesFrom(n, t.axesOf)
	}
	t.axes[n] = found
	return found
}

// roundsColumns reports whether one of the game's functions has a flat_cache in the target's own file
// for it, or in one that it names. Those are the caches of columns in 26.3.
func (t *terrainWriter) roundsColumns(n *node) bool {
	if !n.Is(jsontree.String) {
		isFlat := typeOf(n) == "cache" && t.axesOf(n) == horizontal
		return isFlat || typeOf(n) != "interpolated" && slices.ContainsFunc(inputsOf(n), t.roundsColumns)
	}
	name := resource.Qualify(n.Text)
	rounds, ok := t.rounding[name]
	if root := t.functionNamed(n); !ok && root != nil && !t.Library.Defines(densityRegistry, name) {
		t.rounding[name] = false // for a cycle to find
		rounds = t.roundsColumns(root)
		t.rounding[name] = rounds
	}
	return rounds
}
