package upgrade

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// An optional is a field that older versions gave its default when its value was
// not valid. In 26.3 that is an error.
type optional struct {
	path  string // keys, joined by dots; the first may hold a list
	valid func(*node) bool
}

var (
	isFraction = within(0, 1)
	isInt      = within(math.MinInt32, math.MaxInt32)
	isPositive = within(1, math.MaxInt32)
)

// optionals is by type, for every version before 26.3.
var optionals = map[string][]optional{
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
	"tree":            {{"ignore_vines", isFlag}},
	"place_on_ground": {{"tries", isPositive}, {"radius", within(0, math.MaxInt32)}, {"height", within(0, math.MaxInt32)}},
}

var rampOptionals = []optional{{"min_chance", isNumber}, {"max_chance", isNumber}, {"min_dist", isNumber}, {"max_dist", isNumber}}

// These were strict by 26.2.
var optionalsUntil26_1 = map[string][]optional{
	"geode": {
		{"layers.filling", within(0.01, 50)}, {"layers.inner_layer", within(0.01, 50)},
		{"layers.middle_layer", within(0.01, 50)}, {"layers.outer_layer", within(0.01, 50)},
		{"crack.generate_crack_chance", isFraction}, {"crack.base_crack_size", within(0, 5)}, {"crack.crack_point_offset", within(0, 10)},
		{"use_potential_placements_chance", isFraction}, {"use_alternate_layer0_chance", isFraction}, {"noise_multiplier", isFraction},
		{"outer_wall_distance", within(1, 20)}, {"distribution_points", within(1, 20)}, {"point_offset", within(0, 10)},
		{"min_gen_offset", isInt}, {"max_gen_offset", isInt}, {"placements_require_layer0_alternate", isFlag},
	},
	"spring_feature":          {{"rock_count", isInt}, {"hole_count", isInt}, {"requires_block_below", isFlag}},
	"two_layers_feature_size": {{"limit", within(0, 81)}, {"lower_size", within(0, 16)}, {"upper_size", within(0, 16)}},
	"three_layers_feature_size": {
		{"limit", within(0, 80)}, {"upper_limit", within(0, 80)},
		{"lower_size", within(0, 16)}, {"middle_size", within(0, 16)}, {"upper_size", within(0, 16)},
	},
	"end_spike": {
		{"crystal_invulnerable", isFlag}, {"spikes.centerX", isNumber}, {"spikes.centerZ", isNumber},
		{"spikes.radius", isNumber}, {"spikes.height", isNumber}, {"spikes.guarded", isFlag},
	},
	"noise_based_count":       {{"noise_offset", isNumber}},
	"gravity":                 {{"heightmap", isOneOf(world.WorldSurface.Names()...)}, {"offset", isNumber}},
	"linear_pos":              rampOptionals,
	"axis_aligned_linear_pos": append([]optional{{"axis", isOneOf("x", "y", "z")}}, rampOptionals...),
	"checkerboard":            {{"scale", within(0, 62)}},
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
	kind := cmp.Or(typeOf(s.node), nameOf(s.Get("processor_type")), nameOf(s.Get("predicate_type")))
	u.dropInvalid(s.node, optionals[kind])
	if u.declaresBefore(v26_2) {
		u.dropInvalid(s.node, optionalsUntil26_1[kind])
	}
	if s.isFeature("multiface_growth") {
		block := s.Get("block")
		if name := nameOf(block); name != "glow_lichen" && name != "sculk_vein" && !resource.HasNamespace(name) && u.declaresBefore(v26_2) {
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
		holders, key := n, field.path
		if outer, inner, ok := strings.Cut(key, "."); ok {
			holders, key = n.Get(outer), inner
		}
		for _, holder := range itemsOf(holders) {
			if value := holder.Get(key); value != nil && !field.valid(value) {
				u.noteIgnored(key, holder.Remove(key))
			}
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

func isFlag(value *node) bool { return value.Is(jsontree.Bool) }

func isNumber(value *node) bool { return value.Is(jsontree.Number) }

func isOneOf(names ...string) func(*node) bool {
	return func(value *node) bool { return value.Is(jsontree.String) && slices.Contains(names, value.Text) }
}

// geodeDefaults are those of a geode's int providers, as their two ends.
var geodeDefaults = map[string][2]int64{"outer_wall_distance": {4, 5}, "distribution_points": {3, 4}, "point_offset": {1, 2}}

func wrapsGeodeValue(s site) bool {
	_, inGeode := geodeDefaults[s.key]
	return inGeode && wrapsValue(s)
}

// unwrapGeodeValue is for a wrapper that outlived its time. From 1.20.5 to 26.1
// it was a bad value like any other, so the geode loaded with the default.
func (u *upgrader) unwrapGeodeValue(s site) {
	if lowest := u.file.lowest(); lowest < v1_20_5 || lowest >= v26_2 {
		u.era = min(u.era, v1_20_5-1)
		hoist(s.node, "value")
		return
	}
	ends := geodeDefaults[s.key]
	u.note(Manual, s.node, `put its fields beside "type" if they are what was meant`,
		`%s has a "value" wrapper, which went in 1.20.5; the pack's own version used the default, %d to %d, and so does the upgrade`,
		s.key, ends[0], ends[1])
	replace(s.node, uniform(ends[0], ends[1]))
}

// providerKeys gives the state providers of 26.1, each with a key that it requires.
var providerKeys = map[string]string{
	"simple_state_provider": "state", "rotated_block_provider": "state", "weighted_state_provider": "entries",
	"randomized_int_state_provider": "source", "rule_based_state_provider": "rules",
	"noise_provider": "states", "dual_noise_provider": "states", "noise_threshold_provider": "default_state",
}

// dropIgnoredProvider takes out a below_trunk_provider that 26.1 could not read.
// It must run before the steps, which then supply the default.
func (u *upgrader) dropIgnoredProvider(s site) {
	const key = "below_trunk_provider"
	provider := s.Get("config").Get(key)
	if !s.isFeature("tree") || provider == nil || u.file.Format >= v26_2 || isModded(provider) {
		return
	}
	if required, known := providerKeys[typeOf(provider)]; !known || !has(provider, required) {
		u.noteIgnored(key, s.Get("config").Remove(key))
	}
}

func isOffsetTriple(offset *node) bool {
	isNear := within(-maxOffset, maxOffset)
	return len(offset.Items) == 3 && !slices.ContainsFunc(offset.Items, func(n *node) bool { return !isNear(n) })
}

func (u *upgrader) noteIgnored(key string, value *node) {
	u.note(Manual, value, "give a valid value if the default is not what was meant",
		"%s is %s, which is not valid; the pack's own version used the default, and so does the upgrade", key, value.Describe())
}
