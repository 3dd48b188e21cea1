package upgrade

import (
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// A Change is what became of a name.
type Change struct {
	Since   Format
	Message string // such as "random_patch was removed in 26.1"
	Fix     string // such as "use block_column"
}

// String joins the message and the fix.
func (c Change) String() string { return c.Message + "; " + c.Fix }

func (s step) change() Change {
	return Change{Since: s.since, Message: s.message + " in " + s.since.Version(), Fix: s.instead}
}

// History tells what became of a type, a key or a block that 26.3 no longer
// knows. The name may have vanilla's namespace.
func History(name string) (Change, bool) {
	name = shorten(name)
	switch name {
	case "":
		return Change{}, false
	case "Properties":
		name = "Name"
	case "amplitudes":
		name = "firstOctave"
	case "extra_rare_growths":
		name = "catalyst_chance"
	case "argument2":
		name = "argument1"
	case "force_dirt", "dirt_provider":
		return Change{v26_1, name + " was removed in 26.1", "use below_trunk_provider"}, true
	}
	if fix, ok := ignoredTerrainKeys[name]; ok {
		return Change{v26_3, name + " was removed in 26.3", fix}, true
	}
	if s, ok := stepFor(name); ok {
		return s.change(), true
	}
	return Change{}, false
}

// ignoredTerrainKeys says what to write for the keys that 26.3 passes over. It lacks
// barrier, lava and replaceable, which are also the names of blocks and of other fields.
var ignoredTerrainKeys = map[string]string{
	"aquifers_enabled":        `write an "aquifers" object, or leave that out for none`,
	"fluid_level_floodedness": `move it, with barrier, fluid_level_spread and lava, from the router to "aquifers"`,
	"fluid_level_spread":      `move it, with barrier, fluid_level_floodedness and lava, from the router to "aquifers"`,
	"ore_veins_enabled":       "use ore_vein rules in material_rule",
	"vein_toggle":             "use it in the density of ore_vein rules",
	"vein_ridged":             "use it in the density of ore_vein rules",
	"vein_gap":                "use it in the filler_gap of ore_vein rules",
	"size_horizontal":         "give each interpolated a cell_size_xz of 4 times as much",
	"size_vertical":           "give each interpolated a cell_size_y of 4 times as much",
	"lava_level":              "carvers now take their fluids from the noise settings",
	"debug_settings":          "leave it out",
}

// stepFor returns the step that did away with a name, which must not be empty.
func stepFor(name string) (step, bool) {
	i := slices.IndexFunc(steps, func(s step) bool { return s.name == name })
	if i < 0 {
		return step{}, false
	}
	return steps[i], true
}

// IDHistory tells what became of a vanilla feature, placed feature or tag
// that 26.3 no longer has.
func IDHistory(registry, id string) (Change, bool) {
	name := shorten(id)
	gone := func(since Format, fix string) (Change, bool) {
		return Change{since, resource.Qualify(name) + " was removed in " + since.Version(), fix}, true
	}
	if s, ok := splitFrom(name); ok && registry == featureRegistry && s.old != s.new {
		return gone(s.since, "use "+resource.Qualify(s.new)+", which is a single plant, and spread it in the placed feature")
	}
	if (registry == featureRegistry || registry == placedRegistry) && slices.Contains(leafLitter, name) {
		return gone(v1_21_5, "use "+resource.Qualify(name+leafLitterSuffix))
	}
	if (registry == featureRegistry || registry == placedRegistry) && name == simpleSeagrass {
		return gone(v1_21_2, "leave it out: it placed nothing")
	}
	if t, wasRetired := attributeTagNamed(name); wasRetired && registry == biomeTagRegistry {
		return gone(v1_21_11, "set "+t.attribute+" in the biomes, or list them")
	}
	if successor := renamedStructureTags[name]; successor != "" && registry == structureTagRegistry {
		return gone(v26_3, "use "+resource.Qualify(successor))
	}
	switch change := tagChanges[name]; {
	case registry != blockTagRegistry:
	case change.renamed != "":
		return gone(change.since, "use "+resource.Qualify(change.renamed))
	case change.retired != nil:
		return gone(change.since, "define a tag of your own")
	}
	return Change{}, false
}

// Explain says when the type of the object n went and what replaced it, with
// the JSON to write if that is short enough to read. It returns "" for a type
// that the game never had.
func Explain(n *jsontree.Node) string {
	for _, role := range []role{featureRole, modifierRole, otherRole, densityRole, carverRole} {
		for _, step := range steps {
			if step.isType && step.match(site{node: n, role: role}) {
				return step.change().String() + replacement(n, role)
			}
		}
	}
	return ""
}

// replacement returns the end of a fix: what n becomes, or nothing.
func replacement(n *node, role role) string {
	const longest = 1200
	u := newUpgrader(File{Format: Current, Root: n}, trusting{})
	if role == densityRole {
		u.wireFunction()
	}
	walk(site{node: u.root, role: role}, "", u.reshape)
	if role == carverRole {
		dropOldCarverKeys(u.root)
	}
	advice := ": " + string(u.root.Compact())
	if p, ok := u.wrapped[u.root]; ok {
		advice = ": make the feature " + string(p.plant.Compact()) +
			" and add to each placed feature that uses it " + string(list(p.tail...).Compact())
	}
	if len(advice) > longest || typeOf(u.root) == typeOf(n) {
		return ""
	}
	return advice
}
