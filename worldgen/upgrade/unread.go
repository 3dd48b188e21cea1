package upgrade

import (
	"cmp"
	"slices"
	"strings"
)

// This file takes out the keys that a pack's own version did not read, although an
// earlier or a later one does. The steps and the decoder would otherwise put them to use.

// newerKeys gives, by type, the keys that it gained, and when.
var newerKeys = map[string]struct {
	since Format
	keys  string
}{
	"simple_block": {v1_21_4, "schedule_tick"},

	"tree":                {v26_1, "below_trunk_provider"},
	"huge_brown_mushroom": {v26_1, "can_place_on"},
	"huge_red_mushroom":   {v26_1, "can_place_on"},
	"forest_rock":         {v26_1, "can_place_on"},
	"ice_spike":           {v26_1, "state can_place_on can_replace"},

	"lake":              {v26_2, "can_place_feature can_replace_with_air_or_fluid can_replace_with_barrier"},
	"large_dripstone":   {v26_2, "replaceable_blocks"},
	"root_system":       {v26_2, "level_test_distance max_level_deviation"},
	"pointed_dripstone": {v26_2, "base_block pointed_block replaceable_blocks chance_of_taller_generation"},
	"dripstone_cluster": {v26_2, `base_block pointed_block replaceable_blocks speleothem_block_layer_thickness
		chance_of_speleothem_at_max_distance_from_center max_distance_from_edge_affecting_chance_of_speleothem`},
	"noise_threshold": {v26_2, "is_3d"},

	"coral_claw":             {v26_3, "feature"},
	"coral_tree":             {v26_3, "feature"},
	"rotated_block_provider": {v26_3, "direction"},
	"random_offset":          {v26_3, "x y z"},
	"noise":                  {v26_3, "shift_x shift_y shift_z"},
	"interpolated":           {v26_3, "cell_size_xz cell_size_y"},
	"cave":                   {v26_3, newerCaveKeys},
	"nether_cave":            {v26_3, newerCaveKeys},
}

const newerCaveKeys = "count thickness weird_thickness_bias room_vertical_radius_multiplier start_vertical_radius_multiplier"

// successors gives the keys that took the place of others. Beside the old key they are
// ignored until then. In its place they are refused, since the old one was required.
var successors = []struct {
	since    Format
	old, new string
}{
	{v1_21_9, "initial_density_without_jaggedness", "preliminary_surface_level"},
	{v26_3, "vein_toggle", "chunk_surface_level"},
	{v26_3, "surface_rule", "material_rule aquifers"},
	{v26_3, "Name", "id properties"},
	{v26_3, "firstOctave", "base_octave octave_count base_amplitude amplitude_modifiers normalize"},
	{v26_3, "argument1", "left right"},
	{v26_3, "argument", "input"},
}

// dropUnreadKeys must run before the steps.
func (u *upgrader) dropUnreadKeys(s site) {
	if s.inMod {
		return
	}
	config := configOf(s)
	fields := cmp.Or(config, s.node)
	gained := newerKeys[typeOf(s.node)]
	isOldShape := config != nil || s.role != featureRole && s.role != carverRole
	if isOldShape {
		u.dropNewer(fields, gained.keys, gained.since)
	}
	for _, successor := range successors {
		if has(s.node, successor.old) {
			u.dropNewer(s.node, successor.new, successor.since)
		}
	}
	if config != nil && u.file.allBefore(v26_3) {
		u.dropUnwrapped(s.node, "config")
	}
	if hasValueWrapper(s.node) && u.file.allBefore(v1_20_5) {
		u.dropUnwrapped(s.node, "value")
	}
	u.dropOlderKeys(s, fields)
	u.dropUnreadProperties(s)
}

func (u *upgrader) dropOlderKeys(s site, fields *node) {
	if s.isFeature("tree") {
		// It went in 1.18, and packs still copy it from each other.
		u.dropOlder(fields, "sapling_provider", Oldest, noEffect, "remove it")
	}
	switch {
	case s.isFeature("tree") && (u.file.Format == v26_1 || has(fields, "below_trunk_provider")):
		// Later versions refuse a tree with the old keys alone, so the steps may as well use them.
		u.dropOlder(fields, "dirt_provider", v26_1, "its blocks are never placed", "use below_trunk_provider")
		u.dropOlder(fields, "force_dirt", v26_1, "it forces nothing", "remove it; below_trunk_provider has its own rules")
	case s.key == "noise_router" && has(s.node, "preliminary_surface_level"):
		u.dropOlder(s.node, "initial_density_without_jaggedness", v1_21_9, noEffect, "remove it")
	case hasValueWrapper(s.node) && !hidesFields(s.node, "value"):
		u.dropOlder(s.node, "value", v1_20_5, noEffect, "remove it")
	case s.role == biomeRole && u.file.allBefore(v1_21_2) && len(itemsOf(s.Get("carvers").Get("liquid"))) > 0:
		u.dropKey(s.Get("carvers"), "liquid", `move them to "air", or remove them`, "%s never runs the carvers under %q")
	}
}

const noEffect = "it has no effect"

// dropNewer takes keys that are separated by spaces.
func (u *upgrader) dropNewer(n *node, keys string, since Format) {
	if !u.file.allBefore(since) {
		return
	}
	for key := range strings.FieldsSeq(keys) {
		u.dropKey(n, key, "remove it, or declare a later version", "%s ignores %q, which is new in "+since.Version())
	}
}

func (u *upgrader) dropOlder(n *node, key string, since Format, outcome, fix string) {
	if u.file.allFrom(since) {
		u.dropKey(n, key, fix, "%s ignores %q, so "+outcome)
	}
}

// dropUnwrapped takes out the fields that stand beside a wrapper, which was all that was read.
func (u *upgrader) dropUnwrapped(n *node, wrapper string) {
	for _, m := range slices.Clone(n.Members) {
		if m.Key != "type" && m.Key != wrapper && (has(n.Get(wrapper), m.Key) || u.stack.IsField(m.Key)) {
			u.dropKey(n, m.Key, `keep it inside "`+wrapper+`"`, `%s ignores %q outside "`+wrapper+`"`)
		}
	}
}

// dropKey takes a message with verbs for the version and the key.
func (u *upgrader) dropKey(n *node, key, fix, message string) {
	if !has(n, key) {
		return
	}
	u.note(Ignored, &node{Place: placeOfKey(n, key)}, fix, message, u.file.version(), key)
	n.Remove(key)
}

// dropUnreadProperties is for the properties that blocks gained or lost. Those of the
// creaking heart are specified in part; the rest are from memory of the game.
func (u *upgrader) dropUnreadProperties(s site) {
	properties := s.Get("Properties")
	switch name := nameOf(s.Get("Name")); {
	case name == "barrier":
		u.dropNewer(properties, "waterlogged", v1_20_2)
	case isHead(name):
		u.dropNewer(properties, "powered", v1_20_2)
	case name == "trial_spawner":
		u.dropNewer(properties, "ominous", v1_20_5)
	case name == "creaking_heart":
		const fix = "write creaking_heart_state"
		u.dropNewer(properties, "creaking_heart_state", v1_21_5)
		u.dropOlder(properties, "active", v1_21_5, noEffect, fix)
		u.dropOlder(properties, "creaking", v1_21_5, noEffect, fix)
	}
}

func isHead(name string) bool {
	isWorn := strings.HasSuffix(name, "_head") || strings.HasSuffix(name, "_skull")
	return isWorn && name != "piston_head" && !strings.Contains(name, ":")
}
