package upgrade

import (
	"fmt"
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// Judge tells how the versions that a pack declares would take one of its
// files: its notes are all [Refused] or [Outdated]. For a pack of the current
// format, the fix for a removed type includes the JSON that replaces it. A note
// on a type has the place of the type's name, as the decoder's problem has.
func Judge(file File) []Note {
	if file.Root == nil {
		return nil
	}
	j := judge{file: file}
	u := newUpgrader(file, trusting{})
	u.walk(u.dropIgnoredProvider)
	u.walk(j.refuseNewer)
	u.reshaping = j.refuseOlder
	u.walk(u.reshape)
	if file.Registry == blockTagRegistry {
		j.refuseOldMembers()
	}
	if j.outdated != nil && len(j.notes) == 0 {
		return []Note{*j.outdated}
	}
	return j.notes
}

type judge struct {
	file  File
	notes []Note

	// Of the shapes that only some declared versions refuse, the first to go.
	outdated *Note
	since    Format
}

func (j *judge) refuse(note Note) {
	note.Kind = Refused
	if !slices.ContainsFunc(j.notes, func(old Note) bool { return old.Message == note.Message }) {
		j.notes = append(j.notes, note)
	}
}

func (j *judge) refuseOlder(step step, s site) {
	if step.since > j.file.Format || s.inMod {
		return
	}
	change := step.change()
	note := Note{Place: step.placeIn(s), Message: change.Message, Fix: change.Fix}
	if step.since > j.file.lowest() {
		if j.outdated == nil || step.since < j.since {
			note.Kind, note.Fix = Outdated, "add an overlay for the later versions, or lower the declared format"
			note.Message += ", and the pack declares versions up to " + j.file.Format.Version()
			j.outdated, j.since = &note, step.since
		}
		return
	}
	if step.isType {
		note.Type = resource.Qualify(step.name)
	}
	if step.isType && j.file.Format == Current {
		note.Fix += replacement(s.node, s.role)
	}
	j.refuse(note)
}

// refuseOldMembers looks in a block tag for renamed blocks. One that is required
// makes the game drop the whole tag.
func (j *judge) refuseOldMembers() {
	for _, entry := range itemsOf(j.file.Root.Get("values")) {
		value := valueOf(entry)
		if renamedBlocks[nameOf(value)] != "" && !isBool(entry.Get("required"), false) {
			step, _ := stepFor(nameOf(value))
			j.refuseOlder(step, site{node: value})
		}
	}
}

// placeIn returns where in s the thing that went stands.
func (step step) placeIn(s site) jsontree.Place {
	members := s.Members
	if router := s.Get("noise_router"); router != nil {
		members = slices.Concat(members, router.Members)
	}
	for _, m := range members {
		if step.isType && m.Key == "type" {
			return m.Value.Place
		} else if !step.isType && m.Key == step.name {
			return m.Place
		}
	}
	return s.Place
}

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

// refuseNewer looks for what came after the last version that the pack declares.
func (j *judge) refuseNewer(s site) {
	since, what, kind := newness(s)
	if since <= j.file.Format || s.inMod {
		return
	}
	place := s.Place
	if name := s.Get("type"); kind != "" && name != nil {
		place = name.Place
	}
	j.refuse(Note{
		Place: place, Type: kind,
		Message: fmt.Sprintf("%s is new in %s, and the pack declares no version after %s", what, since.Version(), j.file.Format.Version()),
		Fix:     fmt.Sprintf("declare format %d or later, or do without it", since),
	})
}

// newness returns the first format that can read s, what it is about s that
// needs it, and the type of s if that is the cause.
func newness(s site) (since Format, what, kind string) {
	name, rule := typeOf(s.node), nameOf(s.Get("predicate_type"))
	_, most, _ := bounds(s.Get("count"))
	switch {
	case additions[s.role][name] != 0:
		return additions[s.role][name], name, resource.Qualify(name)
	case slices.Contains([]string{"all_of", "any_of", "height_match", "not"}, rule):
		return v26_3, "the rule test " + rule, resource.Qualify(rule)
	case s.role == featureRole && name != "" && !has(s.node, "config"):
		return v26_3, `a feature without "config"`, ""
	case s.role == carverRole && name != "" && !has(s.node, "config"):
		return v26_3, `a carver without "config"`, ""
	case s.isGameDensity() && has(s.node, "left") && !has(s.node, "argument1"):
		return v26_3, `"left" in place of "argument1"`, ""
	case s.role == settingsRole && has(s.node, "material_rule") && !has(s.node, "surface_rule"):
		return v26_3, "material_rule", ""
	case has(s.node, "base_octave") && !has(s.node, "firstOctave"):
		return v26_3, "base_octave", ""
	case s.role == otherRole && has(s.node, "id") && !has(s.node, "Name") && !has(s.node, "type") && s.key != "data":
		return v26_3, `a state with "id" in place of "Name"`, ""
	case has(s.node, "relative_to_sea_level"):
		return v26_3, "relative_to_sea_level", ""
	case name == "very_biased_to_bottom" && s.Get("min_inclusive").Is(jsontree.Number):
		return v26_3, "the int provider very_biased_to_bottom", resource.Qualify(name)
	case name == "trapezoid" && slices.Contains([]string{"count", "xz_spread", "y_spread"}, s.key):
		return v26_1, "the int provider trapezoid", resource.Qualify(name)
	case s.role == modifierRole && name == "count" && most > 256:
		return v26_1, "a count above 256", ""
	case name == "uniform" && s.Get("min_inclusive").Is(jsontree.Number) && !has(s.node, "value") && s.key != "branch_start_offset_from_top":
		return v1_20_5, `a number provider without "value"`, ""
	}
	return 0, "", ""
}

// trusting is the Stack for a file on its own: whatever it names exists.
type trusting struct{}

func (trusting) Has(string, string) bool              { return true }
func (trusting) FieldKind(string) jsontree.Kind       { return jsontree.Null }
func (trusting) IDs(string) []string                  { return nil }
func (trusting) Survey() *Survey                      { return &Survey{} }
func (trusting) Original(string, string) (File, bool) { return File{}, false }
