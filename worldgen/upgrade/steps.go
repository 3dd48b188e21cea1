package upgrade

import (
	"slices"

	"hzsh/worldgen/jsontree"
)

// A step is one change of shape. It runs wherever the old shape is found,
// whatever format the pack declares, because real packs keep old shapes.
type step struct {
	since   Format
	name    string // the type or key that went, if one did
	isType  bool   // whether name is a type
	message string // what changed, to be followed by the version
	instead string // what to write now
	match   func(site) bool
	apply   func(*upgrader, site)

	// undo takes the change back, or refuses what the versions before it cannot express. It is
	// called on every object, and must look for itself whether that has the new shape. It is
	// nil if older versions read the new shape too.
	undo func(*writer, site)
}

// steps are tried in order on each object, after all that it holds. They are undone
// in the opposite order, and before all that it holds.
var steps = slices.Concat([]step{
	{
		since: v26_3, name: "config", message: `the "config" wrapper was removed`, instead: `put its fields beside "type"`,
		match: func(s site) bool {
			return (s.role == featureRole || s.role == carverRole) && hidesFields(s.node, "config")
		},
		apply: func(_ *upgrader, s site) { hoist(s.node, "config") },
		undo:  undoConfig,
	},
	{
		since: v26_2, message: `a "value" wrapper in a geode stopped being ignored`, instead: `put its fields beside "type"`,
		match: wrapsGeodeValue,
		apply: (*upgrader).unwrapGeodeValue,
	},
	{
		since: v1_20_5, name: "value", message: `the "value" wrapper of number providers was removed`,
		instead: `put its fields beside "type"`,
		match:   wrapsValue,
		apply:   func(_ *upgrader, s site) { hoist(s.node, "value") },
		undo:    undoValueWrapper,
	},
	renamedBlock(v1_20_3, "grass"),
	renamedBlock(v1_21_9, "chain"),
	{
		since: v1_21_2, name: "carving_mask", isType: true, message: "carving_mask was removed",
		instead: "find caves with height_range and environment_scan",
		match:   func(s site) bool { return s.role == modifierRole && typeOf(s.node) == "carving_mask" },
		apply:   (*upgrader).dropCarvingMask,
	},
	{
		since: v1_21_2, message: "carvers stopped being an object of steps", instead: `write a list, an id or a #tag: what was under "air"`,
		match: func(s site) bool { return s.role == biomeRole && hasCarvingSteps(s.Get("carvers")) },
		apply: flattenCarvers,
		undo:  undoFlatCarvers,
	},
	{
		since: v26_2, message: "a tree's below_trunk_provider became required", instead: "replace dirt_provider and force_dirt with below_trunk_provider",
		match: func(s site) bool { return s.isFeature("tree") && !has(s.node, "below_trunk_provider") },
		apply: (*upgrader).replaceDirtProvider,
		undo:  (*writer).restoreDirtProvider,
	},
	{
		since: v26_1, message: "a disk's state_provider came to need a type", instead: `add "type": "minecraft:rule_based"`,
		match: func(s site) bool {
			provider := s.Get("state_provider")
			return s.isFeature("disk") && has(provider, "rules") && !has(provider, "type")
		},
		apply: func(_ *upgrader, s site) { setFirst(s.Get("state_provider"), "type", id("rule_based")) },
		undo:  (*writer).restoreDiskRules,
	},
	renamedFeature(v26_1, "forest_rock", "block_blob", fixedFields{
		{"can_place_on", inTag("forest_rock_can_place_on")},
	}),
	renamedFeature(v26_1, "ice_spike", "spike", fixedFields{
		{"state", id("packed_ice")},
		{"can_place_on", isBlock("snow_block")},
		{"can_replace", inTag("ice_spike_replaceable")},
	}),
	required(v26_1, "huge_brown_mushroom", "can_place_on", inTag("huge_brown_mushroom_can_place_on")),
	required(v26_1, "huge_red_mushroom", "can_place_on", inTag("huge_red_mushroom_can_place_on")),

	renamedFeature(v26_2, "pointed_dripstone", "speleothem", dripstoneFields),
	renamedFeature(v26_2, "dripstone_cluster", "speleothem_cluster", dripstoneFields),
	renamedKey(v26_2, "speleothem", "chance_of_taller_dripstone", "chance_of_taller_generation"),
	renamedKey(v26_2, "speleothem_cluster", "dripstone_block_layer_thickness", "speleothem_block_layer_thickness"),
	renamedKey(v26_2, "speleothem_cluster", "chance_of_dripstone_column_at_max_distance_from_center",
		"chance_of_speleothem_at_max_distance_from_center"),
	renamedKey(v26_2, "speleothem_cluster", "max_distance_from_edge_affecting_chance_of_dripstone_column",
		"max_distance_from_edge_affecting_chance_of_speleothem"),
	required(v26_2, "large_dripstone", "replaceable_blocks", tagID("dripstone_replaceable_blocks")),
	required(v26_2, "lake", "can_place_feature", typed("true")),
	required(v26_2, "lake", "can_replace_with_air_or_fluid", not(inTag("features_cannot_replace"))),
	required(v26_2, "lake", "can_replace_with_barrier", not(inTag("lava_pool_stone_cannot_replace"))),
	required(v26_2, "root_system", "level_test_distance", integer(0)),
	required(v26_2, "root_system", "max_level_deviation", integer(0)),
	required(v26_2, "multiface_growth", "block", id("glow_lichen")),

	{
		since: v26_3, name: "Name", message: `"Name" and "Properties" were renamed`, instead: `write "id" and "properties"`,
		match: func(s site) bool { return has(s.node, "Name") && !has(s.node, "id") },
		apply: (*upgrader).renameStateKeys,
		undo:  (*writer).undoStateKeys,
	},
	renamedProvider("simple_state_provider", "simple").then(unwrapState, nil),
	renamedProvider("rotated_block_provider", "rotated").then((*upgrader).resetRotated, (*writer).restoreRotated),
	renamedProvider("weighted_state_provider", "weighted"),
	renamedProvider("randomized_int_state_provider", "randomized_int"),
	renamedProvider("rule_based_state_provider", "rule_based"),
	renamedProvider("random_block_provider", "random_block").ofSnapshots(),
	renamedProvider("copy_properties_provider", "copy_properties").ofSnapshots(),
	renamedProvider("noise_provider", "noise"),
	renamedProvider("dual_noise_provider", "dual_noise"),
	renamedProvider("noise_threshold_provider", "noise_threshold"),
	{
		since: v26_3, name: "random_offset", isType: true, message: "random_offset was removed",
		instead: "use offset, with xz_spread as x and z and y_spread as y",
		match:   func(s site) bool { return s.role == modifierRole && typeOf(s.node) == "random_offset" },
		apply:   replaceRandomOffset,
		undo:    (*writer).restoreRandomOffset,
	},
	{
		since: v26_3, name: "firstOctave", message: "firstOctave and amplitudes were removed",
		instead: "use base_octave, octave_count, base_amplitude and amplitude_modifiers",
		match:   func(s site) bool { return has(s.node, "firstOctave") && !has(s.node, "base_octave") },
		apply:   (*upgrader).convertNoise,
		undo:    (*writer).undoNoise,
	},
	dragonFightStep,
}, removalSteps(), densitySteps, settingsSteps, carverSteps)

// reshape runs the steps that the shape of s calls for.
func (u *upgrader) reshape(s site) {
	for _, step := range steps {
		if !step.match(s) {
			continue
		}
		u.era = min(u.era, step.since-1)
		if u.reshaping != nil {
			u.reshaping(step, s)
		}
		step.apply(u, s)
	}
	if s.role == placedRole {
		u.flatten(s.node)
	}
}

func (s site) isFeature(name string) bool { return s.role == featureRole && typeOf(s.node) == name }

// fixedFields are fields for what a feature once had in its code.
type fixedFields []struct {
	key   string
	value *node
}

var dripstoneFields = fixedFields{
	{"base_block", id("dripstone_block")},
	{"pointed_block", id("pointed_dripstone")},
	{"replaceable_blocks", tagID("dripstone_replaceable_blocks")},
}

func renamedFeature(since Format, old, new string, fields fixedFields) step {
	return step{
		since: since, name: old, isType: true, message: old + " was removed", instead: "use " + new,
		match: func(s site) bool { return s.isFeature(old) },
		apply: func(_ *upgrader, s site) {
			replace(s.Get("type"), id(new))
			for _, f := range fields {
				s.Set(f.key, f.value.Clone())
			}
		},
		undo: func(w *writer, s site) {
			if s.isFeature(new) {
				replace(s.Get("type"), id(old))
				for _, f := range fields {
					w.dropFixed(s, since, new, f.key, f.value)
				}
			}
		},
	}
}

func renamedKey(since Format, feature, old, new string) step {
	return step{
		since: since, name: old, message: old + " was renamed", instead: "write " + new,
		match: func(s site) bool { return s.isFeature(feature) && has(s.node, old) && !has(s.node, new) },
		apply: func(_ *upgrader, s site) { rekey(s.node, old, new) },
		undo: func(_ *writer, s site) {
			if s.isFeature(feature) {
				rekey(s.node, new, old)
			}
		},
	}
}

func required(since Format, feature, key string, value *node) step {
	return step{
		since: since, message: "the " + key + " of " + feature + " became required", instead: "add it",
		match: func(s site) bool { return s.isFeature(feature) && !has(s.node, key) },
		apply: func(_ *upgrader, s site) { s.Set(key, value.Clone()) },
		undo: func(w *writer, s site) {
			// A key that is not new was optional.
			if s.isFeature(feature) && hasWord(newerKeys[feature].keys, key) {
				w.dropFixed(s, since, feature, key, value)
			}
		},
	}
}

// dropFixed takes out a field that the target had in its code. It refuses any other value than that.
func (w *writer) dropFixed(s site, since Format, feature, key string, fixed *node) {
	if value := s.Remove(key); value != nil && !alike(value, fixed) {
		w.refuse(value, since, "a choice of "+key+" for "+feature, "before that it is always "+string(shortest(fixed).Compact()))
	}
}

func renamedProvider(old, new string) step {
	return step{
		since: v26_3, name: old, isType: true, message: old + " was renamed", instead: "write " + new,
		match: func(s site) bool { return s.role == otherRole && typeOf(s.node) == old },
		apply: func(_ *upgrader, s site) { replace(s.Get("type"), id(new)) },
		undo: func(_ *writer, s site) {
			if s.role == otherRole && typeOf(s.node) == new {
				replace(s.Get("type"), id(old))
			}
		},
	}
}

// then adds to the renaming of a type what else changed in it, either way. Back may be nil.
func (renaming step) then(up func(*upgrader, site), back func(*writer, site)) step {
	both := renaming
	both.apply = func(u *upgrader, s site) {
		renaming.apply(u, s)
		up(u, s)
	}
	both.undo = func(w *writer, s site) {
		renaming.undo(w, s)
		if back != nil && renaming.match(s) {
			back(w, s)
		}
	}
	return both
}

// ofSnapshots marks an old shape that no release had, and that is thus never written.
func (s step) ofSnapshots() step {
	s.undo = nil
	return s
}

// isFlatLayer reports whether s is a layer of a superflat world, where an unknown block is air.
func (s site) isFlatLayer() bool { return s.key == "layers" && has(s.node, "height") }

func renamedBlock(since Format, old string) step {
	isOld := func(n *node) bool { return nameOf(n) == old }
	return step{
		since: since, name: old, message: "the block " + old + " was renamed", instead: "write " + renamedBlocks[old],
		match: func(s site) bool { return slices.ContainsFunc(blocksAt(s), isOld) },
		apply: func(u *upgrader, s site) {
			if s.isFlatLayer() && u.file.allFrom(since) {
				return
			}
			for _, n := range blocksAt(s) {
				if isOld(n) {
					replace(n, id(renamedBlocks[old]))
				}
			}
		},
	}
}

func setFirst(n *node, key string, value *node) {
	n.Remove(key)
	n.Members = slices.Insert(n.Members, 0, jsontree.Member{Key: key, Value: value})
}
