package upgrade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file finds what 26.3 reads and older versions refused. An upgrade leaves
// such things as they are, so nothing else would tell of them.

// additions gives the format in which each type appeared, for those after 1.20.
var additions = map[role]map[string]Format{
	featureRole: {
		"end_platform": v1_21, "fallen_tree": v1_21_5, "block_blob": v26_1, "spike": v26_1,
		"sequence": v26_2, "speleothem": v26_2, "speleothem_cluster": v26_2, "template": v26_2, "weighted_random_selector": v26_2,
		"end_podium": v26_3, "overlay": v26_3, "projected_random_patchy_square": v26_3,
		"random_neighbor_spread": v26_3, "single_block_pillar": v26_3, "stepped_column_cluster": v26_3,
	},
	modifierRole: {
		"fixed_placement": v1_21, "cuboid": v26_3, "offset": v26_3, "random_chance": v26_3, "randomly_selected": v26_3,
	},
	otherRole: {
		"unobstructed": v1_21, "creaking_heart": v1_21_2, "pale_moss": v1_21_2,
		"attached_to_logs": v1_21_5, "place_on_ground": v1_21_5,
		"rule_based_state_provider": v26_1, "matching_biomes": v26_2,
		"height_range": v26_3, "volume_match": v26_3,
		"poplar_foliage_placer": v26_3, "poplar_trunk_placer": v26_3, "shelf_mushroom": v26_3,
		"copy_properties": v26_3, "dual_noise": v26_3, "noise": v26_3, "noise_threshold": v26_3, "random_block": v26_3,
		"randomized_int": v26_3, "rotated": v26_3, "rule_based": v26_3, "simple": v26_3, "weighted": v26_3,
	},
	densityRole: {
		"find_top_surface": v1_21_9, "invert": v1_21_9, "interval_select": v26_2,
		"cache": v26_3, "ceil": v26_3, "distance_to_point": v26_3, "div": v26_3, "end_outer_islands": v26_3, "floor": v26_3,
		"gradient": v26_3, "lerp": v26_3, "log": v26_3, "negate": v26_3, "pow": v26_3, "reciprocal": v26_3,
		"round": v26_3, "sign": v26_3, "slice": v26_3, "sqrt": v26_3, "sub": v26_3, "truncate": v26_3,
	},
	ruleRole: {"ore_vein": v26_3},
}

// refuseNewer looks for what came after some version that the pack declares.
func (j *judge) refuseNewer(s site) {
	if s.inMod {
		return
	}
	if since, name := newerType(s); since != 0 {
		at := cmp.Or(s.Get("type"), s.Get("predicate_type"))
		note := newSince(since, at, name)
		note.Type = resource.Qualify(at.Text)
		j.needs(since, note)
		return
	}
	if since, what := newerShape(s); since != 0 {
		j.needs(since, newSince(since, s.node, what))
		return
	}
	if j.file.Declared.Guessed {
		return // the rest are too slight to hold against a guess
	}
	fields := fieldsAt(s)
	for _, m := range fields.Members {
		if since, what, fix := newerValue(s, m); since != 0 {
			note := newSince(since, m.Value, what)
			note.Fix = fix
			j.needs(since, note)
		}
	}
	j.requireOldFields(s, fields)
	j.refuseMixedSets(s, fields)
}

func newSince(since Format, at *node, what string) Note {
	return Note{Place: at.Place, Message: what + " is new in " + since.Version(), Fix: fixForNewerShape(since)}
}

func fixForNewerShape(since Format) string {
	return fmt.Sprintf("declare format %d or later, or do without it", since)
}

// newerType returns the first format that has the type of s, and words for that type.
func newerType(s site) (since Format, what string) {
	name, rule := typeOf(s.node), nameOf(s.Get("predicate_type"))
	switch {
	case s.key == "state_provider" && isDiskRules(s.node):
		return 0, "" // older disks pass over the type
	case additions[s.role][name] != 0:
		return additions[s.role][name], name
	case slices.Contains([]string{"all_of", "any_of", "height_match", "not"}, rule):
		return v26_3, "the rule test " + rule
	case name == "very_biased_to_bottom" && s.Get("min_inclusive").Is(jsontree.Number):
		return v26_3, "the int provider very_biased_to_bottom"
	case isIntTrapezoid(s):
		return v26_1, "the int provider trapezoid"
	}
	return 0, ""
}

func isIntTrapezoid(s site) bool {
	return typeOf(s.node) == "trapezoid" && has(s.node, "min") && s.role == otherRole && !slices.Contains(floatProviderKeys, s.key)
}

// floatProviderKeys are all the fields that held a float provider before 26.1.
var floatProviderKeys = strings.Fields(`height_scale stalactite_bluntness stalagmite_bluntness wind_speed density wetness
	yScale horizontal_radius_multiplier vertical_radius_multiplier floor_level vertical_rotation
	distance_factor thickness horizontal_radius_factor`)

func isDiskRules(provider *node) bool { return has(provider, "fallback") && has(provider, "rules") }

// newerShape returns the first format that can read s, and what it is about s that needs it.
func newerShape(s site) (since Format, what string) {
	name := typeOf(s.node)
	_, most, _ := bounds(s.Get("count"))
	switch {
	case s.role == featureRole && name != "" && !has(s.node, "config"):
		return v26_3, `a feature without "config"`
	case s.role == carverRole && name != "" && !has(s.node, "config"):
		return v26_3, `a carver without "config"`
	case s.isGameDensity() && has(s.node, "left") && !has(s.node, "argument1"):
		return v26_3, `"left" in place of "argument1"`
	case s.isGameDensity() && has(s.node, "input") && !has(s.node, "argument") && slices.Contains(argumentTypes, name):
		return v26_3, `"input" in place of "argument"`
	case s.role == settingsRole && has(s.node, "material_rule") && !has(s.node, "surface_rule"):
		return v26_3, "material_rule"
	case has(s.node, "base_octave") && !has(s.node, "firstOctave"):
		return v26_3, "base_octave"
	case s.role == otherRole && has(s.node, "id") && !has(s.node, "Name") && !has(s.node, "type") && s.key != "data":
		return v26_3, `a state with "id" in place of "Name"`
	case has(s.node, "relative_to_sea_level"):
		return v26_3, "relative_to_sea_level"
	case s.role == modifierRole && name == "count" && most > oldMaxCount:
		return v26_1, "a count above 256"
	case lacksValueWrapper(s):
		return v1_20_5, `a number provider without "value"`
	}
	return 0, ""
}

// argumentTypes are the density functions whose "argument" became "input".
var argumentTypes = strings.Fields(`abs square cube half_negative quarter_negative squeeze invert blend_density
	interpolated flat_cache cache_2d cache_once cache_all_in_cell`)

// lacksValueWrapper reports whether s is a number provider as only 1.20.5 and later write it.
func lacksValueWrapper(s site) bool {
	hasNumbers := s.Get("min_inclusive").Is(jsontree.Number) || s.Get("min").Is(jsontree.Number)
	isWrapped := slices.Contains(wrappedTypes, typeOf(s.node)) && s.key != "branch_start_offset_from_top"
	return isWrapped && hasNumbers && !has(s.node, "value")
}

var (
	// stateKeys hold a block state or a list of them.
	stateKeys = strings.Fields(`state block_state output_state result_state default_block default_fluid contents rim
		valid_base_block stem_state hat_state decor_state default_state states low_states high_states inner_placements
		base_block pointed_block`)
	// providerFields hold a state provider.
	providerFields = strings.Fields(`to_place ground_state fluid barrier fallback then provider state_provider
		trunk_provider foliage_provider dirt_provider cap_provider stem_provider block_provider block_state_provider
		root_provider above_root_provider muddy_roots_provider root_state_provider hanging_root_state_provider
		filling_provider inner_layer_provider alternate_inner_layer_provider middle_layer_provider outer_layer_provider`)
)

// newerValue returns the first format that can read a field of s, what needs it, and what to write.
func newerValue(s site, m jsontree.Member) (since Format, what, fix string) {
	value, kind := m.Value, typeOf(s.node)
	isProvider := (s.role == featureRole || s.role == otherRole) && slices.Contains(providerFields, m.Key)
	switch {
	case value.Is(jsontree.Null) || s.role == poolRole || s.key == "Properties" || s.key == "properties":
	case slices.Contains(stateKeys, m.Key) && slices.ContainsFunc(itemsOf(value), isString):
		return v26_3, "a state that is only an id", `write {"Name": ...}`
	case isProvider && (isString(value) || has(value, "Name") && !has(value, "type")):
		return v26_3, "a state provider without a type", `write {"type": "minecraft:simple_state_provider", "state": ...}`
	case s.isFeature("disk") && m.Key == "state_provider" && !isDiskRules(value):
		return v26_1, `a disk's state_provider without "fallback" and "rules"`, `write {"fallback": ..., "rules": []}`
	case isTagOnly(s, m.Key) && tagOf(value) == "":
		return v26_2, "anything but a #tag for " + m.Key, "put the blocks in a tag, and name that"
	case s.role == ruleRole && kind == "biome" && m.Key == "biome_is" && isString(value):
		return v26_2, "a lone id or tag for biome_is", "write a list of biomes"
	}
	return 0, "", ""
}

// refuseMixedSets looks for a list of placed features in which some are ids and some are
// not. It is specified that 1.21.4 refuses that and 26.3 does not, but not when it changed.
func (j *judge) refuseMixedSets(s site, fields *node) {
	var sets []*node
	if s.role == biomeRole {
		sets = itemsOf(fields.Get("features"))
	} else if s.isFeature("simple_random_selector") && has(fields, "features") {
		sets = []*node{fields.Get("features")}
	}
	if i := slices.IndexFunc(sets, isMixed); i >= 0 && j.file.allBefore(v1_21_5) {
		j.add(Refused, Note{
			Place: sets[i].Place, Fix: "name them all by id, or write them all out",
			Message: j.file.version() + " refuses a list in which some placed features are ids and others are written out",
		})
	}
}

func isMixed(set *node) bool {
	isObject := func(n *node) bool { return n.Is(jsontree.Object) }
	return slices.ContainsFunc(set.Items, isString) && slices.ContainsFunc(set.Items, isObject)
}

// isTagOnly reports whether a field of s took nothing but a tag before 26.2.
func isTagOnly(s site, key string) bool {
	switch key {
	case "replaceable":
		return s.isFeature("vegetation_patch") || s.isFeature("waterlogged_vegetation_patch")
	case "root_replaceable":
		return s.isFeature("root_system")
	case "cannot_replace", "invalid_blocks":
		return s.key == "blocks"
	}
	return key == "value" && nameOf(s.Get("processor_type")) == "protected_blocks"
}
