package upgrade

import (
	"cmp"
	"maps"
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
	isPositive = within(1, math.MaxInt32)
)

// optionals is by type, for every version before 26.3.
var optionals = map[string][]optional{
	"huge_brown_mushroom": {{"foliage_radius", isNumber}},
	"huge_red_mushroom":   {{"foliage_radius", isNumber}},
	"huge_fungus":         {{"planted", isFlag}},
	"large_dripstone":     {{"floor_to_ceiling_search_range", within(1, 512)}},
	"multiface_growth": {
		{"search_range", within(1, 64)}, {"chance_of_spreading", isFraction},
		{"can_place_on_floor", isFlag}, {"can_place_on_ceiling", isFlag}, {"can_place_on_wall", isFlag},
	},
	"speleothem":        append([]optional{{"chance_of_taller_generation", isFraction}}, spreadOptionals...),
	"pointed_dripstone": append([]optional{{"chance_of_taller_dripstone", isFraction}}, spreadOptionals...),
	"tree":              {{"ignore_vines", isFlag}, {"force_dirt", isFlag}},
	"place_on_ground":   {{"tries", isPositive}, {"radius", within(0, math.MaxInt32)}, {"height", within(0, math.MaxInt32)}},
}

var spreadOptionals = []optional{
	{"chance_of_directional_spread", isFraction},
	{"chance_of_spread_radius2", isFraction}, {"chance_of_spread_radius3", isFraction},
}

var rampOptionals = []optional{{"min_chance", isNumber}, {"max_chance", isNumber}, {"min_dist", isNumber}, {"max_dist", isNumber}}

// These were strict by 26.2.
var optionalsUntil26_1 = map[string][]optional{
	"geode": {
		{"layers.filling", within(0.01, 50)}, {"layers.inner_layer", within(0.01, 50)},
		{"layers.middle_layer", within(0.01, 50)}, {"layers.outer_layer", within(0.01, 50)},
		{"crack.generate_crack_chance", isFraction}, {"crack.base_crack_size", within(0, 5)}, {"crack.crack_point_offset", within(0, 10)},
		{"use_potential_placements_chance", isFraction}, {"use_alternate_layer0_chance", isFraction}, {"noise_multiplier", isFraction},
		{"outer_wall_distance", isProvider(1, 20)}, {"distribution_points", isProvider(1, 20)}, {"point_offset", isProvider(0, 10)},
		{"min_gen_offset", isNumber}, {"max_gen_offset", isNumber}, {"placements_require_layer0_alternate", isFlag},
	},
	"spring_feature":          {{"rock_count", isNumber}, {"hole_count", isNumber}, {"requires_block_below", isFlag}},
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
	"two_layers_feature_size":           {{"min_clipped_height", within(0, 80)}},
	"three_layers_feature_size":         {{"min_clipped_height", within(0, 80)}},
	"bending_trunk_placer":              {{"min_height_for_leaves", isPositive}},
	"biased_to_bottom":                  {{"inner", isPositive}},
	"very_biased_to_bottom":             {{"inner", isPositive}},
	"trapezoid":                         {{"plateau", isNumber}},
	"tree":                              {{"root_placer", isTyped}},
	"mangrove_root_placer":              {{"above_root_placement", isAboveRootPlacement}},
	"environment_scan":                  {{"allowed_search_condition", isTyped}},
	"surface_relative_threshold_filter": {{"min_inclusive", isNumber}, {"max_inclusive", isNumber}},
	"end_gateway":                       {{"exit", isTriple(isNumber)}},
	"end_spike":                         {{"crystal_beam_target", isTriple(isNumber)}},
	"block_rot":                         {{"rottable_blocks", func(n *node) bool { return isString(n) || n.Is(jsontree.Array) }}},
}

// dropBadValues takes out the bad values that the pack's own version forgave. It must
// run before the steps, some of which then supply the default.
func (u *upgrader) dropBadValues(s site) {
	if s.role == densityRole || s.role == ruleRole || !u.declaresBefore(v26_3) {
		return
	}
	kind := cmp.Or(typeOf(s.node), nameOf(s.Get("processor_type")), nameOf(s.Get("predicate_type")))
	fields := fieldsAt(s)
	u.dropInvalid(fields, optionals[kind])
	if !u.declaresBefore(v26_2) {
		return
	}
	u.dropInvalid(fields, optionalsUntil26_1[kind])
	if s.isFeature("multiface_growth") {
		u.dropInvalid(fields, []optional{{"block", isMultiface}})
	}
	if s.isFeature("tree") && u.file.Format < v26_2 {
		u.dropInvalid(fields, []optional{{"below_trunk_provider", isStateProvider}})
	}
	if s.isFeature("geode") {
		u.dropNewerProviders(fields)
	}
	if u.declaresBefore(v1_20_5) {
		u.dropInvalid(fields, earlyOptionals[kind])
		if s.Get("offset").Is(jsontree.Array) {
			u.dropInvalid(s.node, []optional{{"offset", isTriple(within(-maxOffset, maxOffset))}})
		}
	}
}

// dropNewerProviders takes out those of a geode's int providers that only later versions can read.
func (u *upgrader) dropNewerProviders(geode *node) {
	for _, key := range slices.Sorted(maps.Keys(geodeDefaults)) {
		provider := site{node: geode.Get(key), key: key}
		since, _ := newerType(provider)
		if lacksValueWrapper(provider) {
			since = max(since, v1_20_5)
		}
		if u.file.allBefore(since) {
			u.noteForgiven(key, geode.Remove(key))
		}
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
				u.noteForgiven(key, holder.Remove(key))
			}
		}
	}
}

func within(least, most float64) func(*node) bool {
	return func(value *node) bool {
		f, ok := floatOf(value)
		return ok && least <= f && f <= most
	}
}

// isProvider admits a number or an int provider.
func isProvider(least, most int64) func(*node) bool {
	return func(value *node) bool {
		lo, hi, ok := bounds(value)
		return ok && least <= lo && lo <= hi && hi <= most || isModded(value)
	}
}

func isTyped(value *node) bool { return has(value, "type") }

func isTriple(valid func(*node) bool) func(*node) bool {
	return func(value *node) bool {
		return len(value.Items) == 3 && !slices.ContainsFunc(value.Items, func(n *node) bool { return !valid(n) })
	}
}

func isAboveRootPlacement(value *node) bool {
	return isTyped(value.Get("above_root_provider")) && isFraction(value.Get("above_root_placement_chance"))
}

func isMultiface(block *node) bool {
	name := nameOf(block)
	return name == "glow_lichen" || name == "sculk_vein" || resource.HasNamespace(name)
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
	u.note(Forgiven, s.node, `put its fields beside "type" if they are what was meant`,
		`%s has a "value" wrapper, which went in 1.20.5, so it is not used: the pack's version takes the default, %d to %d`,
		s.key, ends[0], ends[1])
	replace(s.node, uniform(ends[0], ends[1]))
}

// providerKeys gives the state providers of 26.1, each with a key that it requires.
var providerKeys = map[string]string{
	"simple_state_provider": "state", "rotated_block_provider": "state", "weighted_state_provider": "entries",
	"randomized_int_state_provider": "source", "rule_based_state_provider": "rules",
	"noise_provider": "states", "dual_noise_provider": "states", "noise_threshold_provider": "default_state",
}

func isStateProvider(provider *node) bool {
	required, known := providerKeys[typeOf(provider)]
	return known && has(provider, required) || isModded(provider)
}

func (u *upgrader) noteForgiven(key string, value *node) {
	u.note(Forgiven, value, "give a valid value, or remove the key if the default is what was meant",
		"%s is %s, which is not valid, so it is not used: the pack's version takes the default", key, value.Describe())
}
