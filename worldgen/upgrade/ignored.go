package upgrade

import (
	"math"
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
)

// An optional is a field that older versions gave its default when its value was
// not valid. In 26.3 that is an error.
type optional struct {
	path  string // keys, joined by dots
	valid func(*node) bool
}

var (
	isFraction = within(0, 1)
	isInt      = within(math.MinInt32, math.MaxInt32)
	isPositive = within(1, math.MaxInt32)
)

var optionals = map[string][]optional{
	"geode": {
		{"layers.filling", within(0.01, 50)}, {"layers.inner_layer", within(0.01, 50)},
		{"layers.middle_layer", within(0.01, 50)}, {"layers.outer_layer", within(0.01, 50)},
		{"crack.generate_crack_chance", isFraction}, {"crack.base_crack_size", within(0, 5)}, {"crack.crack_point_offset", within(0, 10)},
		{"use_potential_placements_chance", isFraction}, {"use_alternate_layer0_chance", isFraction}, {"noise_multiplier", isFraction},
		{"outer_wall_distance", within(1, 20)}, {"distribution_points", within(1, 20)}, {"point_offset", within(0, 10)},
		{"min_gen_offset", isInt}, {"max_gen_offset", isInt}, {"placements_require_layer0_alternate", isFlag},
	},
	"huge_brown_mushroom": {{"foliage_radius", isInt}},
	"huge_red_mushroom":   {{"foliage_radius", isInt}},
	"huge_fungus":         {{"planted", isFlag}},
	"large_dripstone":     {{"floor_to_ceiling_search_range", within(1, 512)}},
	"multiface_growth": {
		{"search_range", within(1, 64)}, {"chance_of_spreading", isFraction},
		{"can_place_on_floor", isFlag}, {"can_place_on_ceiling", isFlag}, {"can_place_on_wall", isFlag},
	},
	"speleothem": {
		{"chance_of_taller_generation", isFraction}, {"chance_of_directional_spread", isFraction},
		{"chance_of_spread_radius2", isFraction}, {"chance_of_spread_radius3", isFraction},
	},
	"spring_feature":          {{"rock_count", isInt}, {"hole_count", isInt}, {"requires_block_below", isFlag}},
	"tree":                    {{"ignore_vines", isFlag}},
	"two_layers_feature_size": {{"limit", within(0, 81)}, {"lower_size", within(0, 16)}, {"upper_size", within(0, 16)}},
	"three_layers_feature_size": {
		{"limit", within(0, 80)}, {"upper_limit", within(0, 80)},
		{"lower_size", within(0, 16)}, {"middle_size", within(0, 16)}, {"upper_size", within(0, 16)},
	},
	"place_on_ground": {{"tries", isPositive}, {"radius", within(0, math.MaxInt32)}, {"height", within(0, math.MaxInt32)}},
}

// Until 1.20.5 every optional field forgave a bad value.
var earlyOptionals = map[string][]optional{
	"two_layers_feature_size":   {{"min_clipped_height", within(0, 80)}},
	"three_layers_feature_size": {{"min_clipped_height", within(0, 80)}},
	"bending_trunk_placer":      {{"min_height_for_leaves", isPositive}},
	"biased_to_bottom":          {{"inner", isPositive}},
	"very_biased_to_bottom":     {{"inner", isPositive}},
	"tree":                      {{"root_placer", func(n *node) bool { return has(n, "type") }}},
}

// dropIgnoredValues takes out the bad values that the pack's own version ignored.
func (u *upgrader) dropIgnoredValues(s site) {
	kind := typeOf(s.node)
	u.dropInvalid(s.node, optionals[kind])
	if s.isFeature("multiface_growth") {
		block := s.Get("block")
		if name := nameOf(block); name != "glow_lichen" && name != "sculk_vein" && !strings.Contains(name, ":") && u.declaresBefore(v26_2) {
			u.noteIgnored("block", block)
			replace(block, id("glow_lichen"))
		}
	}
	if !u.declaresBefore(v1_20_5) {
		return
	}
	u.dropInvalid(s.node, earlyOptionals[kind])
	if offset := s.Get("offset"); offset.Is(jsontree.Array) && !isOffsetTriple(offset) {
		u.noteIgnored("offset", s.Remove("offset"))
	}
}

func (u *upgrader) dropInvalid(n *node, fields []optional) {
	for _, field := range fields {
		holder, key := n, field.path
		if outer, inner, ok := strings.Cut(key, "."); ok {
			holder, key = n.Get(outer), inner
		}
		if value := holder.Get(key); value != nil && !field.valid(value) {
			u.noteIgnored(key, holder.Remove(key))
		}
	}
}

// within admits a number or an int provider.
func within(least, most float64) func(*node) bool {
	return func(value *node) bool {
		if f, ok := floatOf(value); ok {
			return least <= f && f <= most
		}
		lo, hi, ok := bounds(value)
		return ok && least <= float64(lo) && float64(hi) <= most
	}
}

// isFlag leaves a number for the decoder to refuse: some versions may have read
// it as true or false, so the default is no safe guess.
func isFlag(value *node) bool { return value.Is(jsontree.Bool) || value.Is(jsontree.Number) }

func isOffsetTriple(offset *node) bool {
	isNear := within(-maxOffset, maxOffset)
	return len(offset.Items) == 3 && !slices.ContainsFunc(offset.Items, func(n *node) bool { return !isNear(n) })
}

func (u *upgrader) noteIgnored(key string, value *node) {
	u.note(Manual, value, "give a valid value if the default is not what was meant",
		"%s is %s, which is not valid; the pack's own version used the default, and so does the upgrade", key, value.Describe())
}
