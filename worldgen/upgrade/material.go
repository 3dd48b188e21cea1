package upgrade

import (
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// This file turns surface rules, and the ore veins that were in code, into material rules.

// A vein is one of the two kinds of large ore vein.
type vein struct {
	ore, raw, filler string
	lowest, highest  float64
	negative         bool // whether it lies where vein_toggle is below 0
}

var veins = []vein{
	{"copper_ore", "raw_copper_block", "granite", 0, 50, false},
	{"deepslate_iron_ore", "raw_iron_block", "tuff", -60, -8, true},
}

func replaceSurfaceRule(_ *upgrader, s site) {
	rekey(s.node, "surface_rule", "material_rule")
	router := s.Get("noise_router")
	if !isSet(s.Get("ore_veins_enabled")) || !has(router, "vein_toggle") || !has(router, "vein_ridged") || !has(router, "vein_gap") {
		return
	}
	// Veins go first, since they were placed first and surface rules left them alone.
	rules := list()
	for _, v := range veins {
		rules.Items = append(rules.Items, v.rule(router))
	}
	rules.Items = append(rules.Items, s.Get("material_rule"))
	s.Set("material_rule", typed("sequence").Set("sequence", rules))
}

func (v vein) rule(router *node) *node {
	// The caches let both veins share what they read from the router.
	shared := func(key string) *node { return unary("cache", router.Get(key).Clone()) }
	density := ifInRange(shared("vein_ridged"), -maxConstant, 0, decimal(veinDensity), decimal(-1))
	density = ifInRange(v.margin(shared("vein_toggle")), 0, maxConstant, density, decimal(-1))
	density = ifInRange(blockY(), v.lowest, v.highest+1, density, decimal(-1))
	return typed("ore_vein").
		Set("ore_block", state(v.ore)).
		Set("raw_ore_block", state(v.raw)).
		Set("filler_block", state(v.filler)).
		Set("raw_ore_chance", decimal(rawOreChance)).
		Set("density", density).
		Set("richness", binary("sub", veinStrength(shared("vein_toggle")), decimal(0.3))).
		Set("filler_gap", veinGap(router.Get("vein_gap").Clone()))
}

const veinDensity, rawOreChance = 0.7, 0.02

// margin is 0 or more where the toggle is strong enough for the vein.
func (v vein) margin(toggle *node) *node {
	if v.negative {
		toggle = unary("negate", toggle)
	}
	// A vein thins out over the 20 blocks next to each end of its range.
	edge := binary("min", binary("sub", decimal(v.highest), blockY()), binary("sub", blockY(), decimal(v.lowest)))
	thinning := binary("add", binary("mul", clamp(edge, 0, 20), decimal(0.01)), decimal(-0.2))
	return binary("add", binary("sub", toggle, decimal(0.4)), thinning)
}

func veinStrength(toggle *node) *node { return clamp(unary("abs", toggle), 0.4, 0.6) }

// veinGap turns vein_gap into filler_gap, and the other way.
func veinGap(gap *node) *node { return binary("sub", decimal(-0.3), gap) }

// The greatest number that a density function can state, and the range of a y_clamped_gradient.
const (
	maxConstant               = 1_000_000
	lowestSlope, highestSlope = -4064, 4062
)

// blockY is written out, since a pack may have given minecraft:y another meaning.
func blockY() *node { return slope(lowestSlope, highestSlope, lowestSlope, highestSlope) }

func slope(fromY, toY int64, fromValue, toValue float64) *node {
	return typed("gradient").Set("axis", text("y")).
		Set("from_coordinate", integer(fromY)).Set("to_coordinate", integer(toY)).
		Set("from_value", decimal(fromValue)).Set("to_value", decimal(toValue))
}

// dropMissingBiomes takes out of a biome condition what no pack defines. Until
// 26.2 the condition held bare ids, which packs use to support each other.
func (u *upgrader) dropMissingBiomes(s site) {
	biomes := s.Get("biome_is")
	if typeOf(s.node) != "biome" || !biomes.Is(jsontree.Array) || !u.declaresBefore(v26_2) {
		return
	}
	biomes.Items = slices.DeleteFunc(biomes.Items, func(biome *node) bool {
		name := resource.Qualify(biome.Text)
		if !biome.Is(jsontree.String) || u.stack.Has(biomeRegistry, name) {
			return false
		}
		if resource.InGame(name) && !u.stack.Has(biomeRegistry, resource.Qualify("plains")) {
			return false // there is no game data to tell by
		}
		closest := suggest.Closest(name, u.stack.IDs(biomeRegistry))
		if closest != "" && resource.Split(closest).Namespace == resource.Split(name).Namespace {
			u.note(MissingID, biome, "did you mean "+closest+"?", "no pack defines the biome %s, so the condition never holds for it", name)
			return true
		}
		u.note(Manual, biome, "add the pack that defines it, if it is meant to count",
			"no pack defines the biome %s, which 26.3 would refuse in a condition; it is left out", name)
		return true
	})
}
