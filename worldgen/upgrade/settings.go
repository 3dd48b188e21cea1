package upgrade

import (
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
)

// This file holds the changes to noise settings, but for their rules: see material.go.

var settingsSteps = []step{
	{
		since: v1_21_9, name: "initial_density_without_jaggedness", message: "initial_density_without_jaggedness was removed",
		instead: "give the surface level with find_top_surface",
		match:   func(s site) bool { return s.role == settingsRole && hasInitialDensity(s.Get("noise_router")) },
		apply:   (*upgrader).replaceInitialDensity,
	},
	{
		since: v26_3, name: "preliminary_surface_level", message: "preliminary_surface_level was removed",
		instead: "write it as the surface_level of aquifers, " +
			"and interpolated with cells of 16 and 1 as the router's chunk_surface_level",
		match: func(s site) bool {
			router := s.Get("noise_router")
			return s.role == settingsRole && isOldRouter(router) && has(router, "preliminary_surface_level")
		},
		apply: (*upgrader).replaceRouter,
	},
	{
		since: v26_3, name: "surface_rule", message: "surface_rule was renamed", instead: "write material_rule",
		match: func(s site) bool {
			return s.role == settingsRole && has(s.node, "surface_rule") && !has(s.node, "material_rule")
		},
		apply: replaceSurfaceRule,
	},
}

// isOldRouter reports whether a noise router lacks what 26.3 requires of it.
func isOldRouter(router *node) bool {
	return router.Is(jsontree.Object) && !has(router, "chunk_surface_level")
}

// hasInitialDensity reports whether a noise router is for the versions before 1.21.9 alone.
func hasInitialDensity(router *node) bool {
	return isOldRouter(router) && has(router, "initial_density_without_jaggedness") && !has(router, "preliminary_surface_level")
}

// cellOf returns the cells of old settings, whose sizes count four blocks each.
func cellOf(settings *node) cell {
	horizontal, vertical, ok := sizesOf(settings)
	if !ok {
		return usualCell
	}
	return cell{4 * horizontal, 4 * vertical}
}

// sizesOf reports false for sizes that the game refused.
func sizesOf(settings *node) (horizontal, vertical int64, ok bool) {
	horizontal, vertical, ok = between(settings.Get("noise"), "size_horizontal", "size_vertical")
	return horizontal, vertical, ok && min(horizontal, vertical) >= 1 && max(horizontal, vertical) <= 4
}

// solidDensity is what the initial density exceeded at the surface.
const solidDensity = 0.390625

// replaceInitialDensity spells out the search for the surface that was in code.
func (u *upgrader) replaceInitialDensity(s site) {
	const key = "initial_density_without_jaggedness"
	router := s.Get("noise_router")
	density := router.Get(key)
	if constant, ok := floatOf(density); ok && constant <= solidDensity && readsSurfaceLevel(s.node) {
		u.note(Differs, density, "",
			"%s never finds a surface; that counted as a surface above the world, and now as one at its bottom", key)
	}
	minY, height, _ := between(s.Get("noise"), "min_y", "height") // the decoder refuses bad ones
	rekey(router, key, "preliminary_surface_level")
	router.Set("preliminary_surface_level", searchOfWorld(density, minY, height, integer(cellOf(s.node).y)))
}

func searchOfWorld(density *node, minY, height int64, step *node) *node {
	return typed("find_top_surface").
		Set("density", binary("sub", density, decimal(solidDensity))).
		Set("upper_bound", integer(minY+height)).
		Set("lower_bound", integer(minY)).
		Set("cell_height", step)
}

func readsSurfaceLevel(settings *node) bool {
	for n := range settings.Get("surface_rule").All() {
		if typeOf(n) == "above_preliminary_surface" {
			return true
		}
	}
	return isSet(settings.Get("aquifers_enabled"))
}

// replaceRouter puts into the data what the game did with an old router.
func (u *upgrader) replaceRouter(s site) {
	router := s.Get("noise_router")
	if _, _, ok := sizesOf(s.node); !ok && has(s.node, "noise") {
		u.note(Refused, s.Get("noise"), "", "want a size_horizontal and a size_vertical, each from 1 to 4")
	}
	level := router.Get("preliminary_surface_level")
	if isSet(s.Get("aquifers_enabled")) {
		rekey(s.node, "aquifers_enabled", "aquifers")
		s.Set("aquifers", aquifersOf(router, level.Clone()))
	}
	rekey(router, "preliminary_surface_level", "chunk_surface_level")
	if !level.Is(jsontree.Number) {
		router.Set("chunk_surface_level", cell{16, 1}.setOn(unary("interpolated", level)))
	}
	if density := router.Get("final_density"); density != nil {
		router.Set("final_density", binary("add", density, typed("beardifier")))
	}
	for _, target := range itemsOf(s.Get("spawn_target")) {
		u.rekeySpawnTarget(target, router)
	}
}

var aquiferKeys = strings.Fields("barrier fluid_level_floodedness fluid_level_spread lava")

func aquifersOf(router, surfaceLevel *node) *node {
	aquifers := object()
	for _, m := range router.Members {
		if slices.Contains(aquiferKeys, m.Key) {
			aquifers.Members = append(aquifers.Members, m)
		}
	}
	if erosion, depth := router.Get("erosion"), router.Get("depth"); erosion != nil && depth != nil {
		aquifers.Set("exclusion", deepDark(erosion.Clone(), depth.Clone()))
	}
	return aquifers.Set("surface_level", surfaceLevel)
}

// Aquifers were kept out of the deep dark: where erosion is low, far down.
const deepDarkErosion, deepDarkDepth = -0.225, 0.9

func deepDark(erosion, depth *node) *node {
	deep := binary("max", binary("sub", depth, decimal(deepDarkDepth)), decimal(0))
	return binary("min", binary("sub", decimal(deepDarkErosion), erosion), deep)
}

// climateKeys gives the router's name for each axis that a spawn target keeps.
var climateKeys = map[string]string{
	"temperature": "temperature", "humidity": "vegetation",
	"continentalness": "continents", "erosion": "erosion", "weirdness": "ridges",
}

// rekeySpawnTarget names each axis by the id of its function. One that is written
// out in the router is given an id, unless it is a constant and the target admits any climate.
func (u *upgrader) rekeySpawnTarget(target, router *node) {
	old := target.Members
	target.Members = nil
	for _, m := range old {
		key, isAxis := climateKeys[m.Key]
		if !isAxis {
			continue
		}
		if name := u.stack.Survey().spawnIDs[m.Value.Place]; name != "" {
			router.Set(key, text(name))
		}
		switch function := router.Get(key); {
		case function.Is(jsontree.String) && !has(target, id(function.Text).Text):
			m.Key = id(function.Text).Text
			target.Members = append(target.Members, m)
		case !admitsAnyClimate(m.Value) && !u.file.Vanilla:
			u.note(Manual, m.Value, "give the router's "+key+" a file of its own, and name that in spawn_target",
				"spawn_target now names density functions by id, so its %s is left out; no terrain changes", m.Key)
		}
	}
}

func admitsAnyClimate(span *node) bool {
	ends, ok := floatsOf(span)
	return ok && len(ends) == 2 && ends[0] <= -1 && ends[1] >= 1
}

// The keys that 26.3 ignores, once the steps have had their use of them.
const (
	oldSettingsKeys = "aquifers_enabled ore_veins_enabled surface_rule"
	oldNoiseKeys    = "size_horizontal size_vertical"
	oldRouterKeys   = `initial_density_without_jaggedness preliminary_surface_level
		barrier fluid_level_floodedness fluid_level_spread lava vein_toggle vein_ridged vein_gap`
)

func dropOldSettings(settings *node) {
	removeKeys(settings, oldSettingsKeys)
	removeKeys(settings.Get("noise"), oldNoiseKeys)
	removeKeys(settings.Get("noise_router"), oldRouterKeys)
}
