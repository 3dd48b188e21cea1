package upgrade

import (
	"maps"
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
)

// This file writes noise settings for an older version, but for their rules: see write_material.go.

func (t *terrainWriter) writeSettings(settings *node) {
	c := t.chooseCell(settings)
	all := t.readersFor(settings, c)
	router, aquifers := settings.Get("noise_router"), settings.Get("aquifers")
	rules := t.writeRules(settings)

	// The functions are first put under their old keys as 26.3 would write them.
	old := object()
	for _, key := range aquiferKeys {
		old.Set(key, fieldOr(aquifers, key, decimal(0)))
	}
	for _, m := range router.Members {
		old.Set(m.Key, m.Value)
	}
	old.Set("final_density", t.lessBeardifier(router.Get("final_density")))
	old.Remove("chunk_surface_level")
	level, isRead := t.surfaceLevel(settings, rules.readsSurface)
	if t.before(v1_21_9) {
		old.Set("initial_density_without_jaggedness", t.initialDensity(level, isRead, settings, c))
	} else {
		old.Set("preliminary_surface_level", level)
	}
	hasVeins := rules.routeVeins(old)
	t.checkExclusion(aquifers.Get("exclusion"), router)
	t.writeRouter(old, all, c)

	settings.Set("spawn_target", t.spawnTargets(settings.Get("spawn_target"), router))
	settings.Set("noise_router", old)
	settings.Set("material_rule", rules.root)
	rekey(settings, "material_rule", "surface_rule")
	removeKeys(settings, "aquifers debug_functions")
	settings.Set("aquifers_enabled", boolean(aquifers != nil))
	settings.Set("ore_veins_enabled", boolean(hasVeins))
	if noise := settings.Get("noise"); noise.Is(jsontree.Object) {
		noise.Set("size_horizontal", integer(c.xz/4)).Set("size_vertical", integer(c.y/4))
	}
	for _, key := range []string{"default_block", "default_fluid"} {
		spellOutState(settings.Get(key))
	}
	t.letCarve(append(rules.states, settings.Get("default_block")))
}

// oldRouterFunctions are the keys of a router in any version before 26.3.
var oldRouterFunctions = strings.Fields(oldRouterKeys + " temperature vegetation continents erosion depth ridges final_density")

func (t *terrainWriter) writeRouter(router *node, all readers, c cell) {
	check := t.newTraversal(t.checkReading)
	for i, m := range router.Members {
		if !slices.Contains(oldRouterFunctions, m.Key) {
			continue
		}
		r := all.ofKey(m.Key)
		if m.Key == "initial_density_without_jaggedness" {
			r.spacing.y = c.y
		}
		check.follow(m.Value, r)
		router.Members[i].Value = t.function(m.Value, r)
	}
}

// lessBeardifier takes from a final density what the target adds to it: the ground around structures.
func (t *terrainWriter) lessBeardifier(density *node) *node {
	if found := t.match(binary("add", hole("rest"), typed("beardifier")), density); found != nil {
		return found["rest"]
	}
	if density == nil {
		return decimal(0)
	}
	return binary("sub", density, typed("beardifier"))
}

// checkExclusion refuses any but the one that the target has in its code.
func (t *terrainWriter) checkExclusion(exclusion, router *node) {
	erosion, depth := router.Get("erosion"), router.Get("depth")
	if exclusion == nil || erosion == nil || depth == nil || t.same(deepDark(erosion, depth), exclusion) {
		return
	}
	leastErosion, _, boundsErosion := t.statedRange(erosion)
	_, greatestDepth, boundsDepth := t.statedRange(depth)
	_, greatest, isBounded := t.statedRange(exclusion)
	hasNoDeepDark := boundsErosion && leastErosion >= deepDarkErosion || boundsDepth && greatestDepth <= deepDarkDepth
	if !hasNoDeepDark || !isBounded || greatest > 0 {
		t.refused(exclusion, v26_3, "an exclusion of the aquifers' own",
			"write min(-0.225 - erosion, max(depth - 0.9, 0)) with the router's two functions, which is what older versions do")
	}
}

// cornerLevel returns the function that a chunk_surface_level interpolates between
// the corners of a chunk, as older versions always did. Any other it returns as it is.
func (t *terrainWriter) cornerLevel(level *node) *node {
	if inner := t.resolve(level); typeOf(inner) == "interpolated" && cellIn(inner).xz == 16 && has(inner, "input") {
		return inner.Get("input")
	}
	return level
}

// surfaceLevel returns the one level that the target has for both aquifers and rules, and whether either reads it.
func (t *terrainWriter) surfaceLevel(settings *node, rulesRead bool) (level *node, isRead bool) {
	stated := fieldOr(settings.Get("noise_router"), "chunk_surface_level", decimal(0))
	level = t.cornerLevel(stated)
	if rulesRead && level == stated && t.axesOf(level)&(horizontal|unknownAxes) != 0 {
		t.note(Differs, stated, "make it an interpolated with cells of 16 and 1",
			"before 26.3 above_preliminary_surface reads the surface level at the corners of each chunk, and interpolates it")
	}
	ofAquifers := settings.Get("aquifers").Get("surface_level")
	switch {
	case ofAquifers != nil:
		if rulesRead && !t.same(level, ofAquifers) {
			t.refused(ofAquifers, v26_3, "a surface_level for aquifers that is not that of the material rules",
				"make chunk_surface_level an interpolated of it, with cells of 16 and 1")
		}
		return ofAquifers, true
	case !rulesRead && !t.canRead(level, t.readersFor(settings, cell{}).surface) && t.formerInitialDensity(level, settings) == nil:
		return decimal(0), false
	}
	return level, rulesRead
}

// formerInitialDensity returns the function from which the upgrade has made a surface level, or nil.
func (t *terrainWriter) formerInitialDensity(level, settings *node) *node {
	minY, height, _ := between(settings.Get("noise"), "min_y", "height")
	return t.match(searchOfWorld(hole("density"), minY, height, hole("step")), level)["density"]
}

// initialDensity returns a function in which the search of the versions before 1.21.9 finds a surface
// level. That went down from the top of the world, a cell at a time, until the function exceeded solidDensity.
func (t *terrainWriter) initialDensity(level *node, isRead bool, settings *node, c cell) *node {
	search := t.resolve(level)
	if step, _ := intOf(search.Get("cell_height")); isRead && step != c.y && !t.isMultiple(level, c.y) {
		t.note(Differs, level, "", "before 1.21.9 the surface level is found in steps of %d blocks, the height of a cell", c.y)
	}
	if density := t.formerInitialDensity(level, settings); density != nil {
		return density
	}
	if !isRead {
		return decimal(0)
	}
	solid, hollow := decimal(1), decimal(0)
	ifUpTo := func(top, then *node) *node {
		if t.axesOf(top)&vertical != 0 {
			top = placedAt(top, atLevelZero(top))
		}
		return ifInRange(binary("sub", reused(top), blockY()), -maxConstant, 0, hollow, then)
	}
	// Where the search found nothing, the level was above the world. So it must end at the lowest level.
	lowest, _ := intOf(settings.Get("noise").Get("min_y"))
	density := ifUpTo(level, solid)
	if typeOf(search) == "find_top_surface" {
		bound, _ := intOf(search.Get("lower_bound"))
		lowest = max(lowest, bound)
		density = binary("add", decimal(solidDensity), fieldOr(search, "density", hollow))
		if top := fieldOr(search, "upper_bound", hollow); t.canRead(top, t.readersFor(settings, cell{}).surface) {
			density = ifUpTo(top, density)
		} else {
			t.note(Differs, top, "",
				"before 1.21.9 this upper_bound cannot be worked out, so the search for the surface starts at the top of the world")
		}
	}
	return ifInRange(blockY(), -maxConstant, float64(lowest+1), solid, density)
}

func (t *terrainWriter) isMultiple(n *node, of int64) bool {
	value, ok := intOf(t.resolve(n))
	return ok && value%of == 0
}

// spawnTargets gives each target the axes of the climate. One that it leaves open gets the range that the game's own had.
func (t *terrainWriter) spawnTargets(targets, router *node) *node {
	axes := slices.Sorted(maps.Keys(climateKeys))
	written := list()
	for _, target := range itemsOf(targets) {
		point := object()
		for _, m := range target.Members {
			i := slices.IndexFunc(axes, func(axis string) bool {
				return !has(point, axis) && t.same(text(m.Key), router.Get(climateKeys[axis]))
			})
			if i < 0 {
				t.note(Differs, m.Value, "", "before 26.3 the climate alone picks the spawn point, so the range for %s is left out", m.Key)
				continue
			}
			point.Set(axes[i], m.Value)
		}
		for _, axis := range axes {
			point.Set(axis, fieldOr(point, axis, list(decimal(-1), decimal(1))))
		}
		written.Items = append(written.Items, point.Set("depth", decimal(0)).Set("offset", decimal(0)))
	}
	return written
}
