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
	switch name = shorten(name); name {
	case "":
		return Change{}, false
	case "Properties":
		name = "Name"
	case "amplitudes":
		name = "firstOctave"
	case "extra_rare_growths":
		name = "catalyst_chance"
	case "force_dirt", "dirt_provider":
		return Change{v26_1, name + " was removed in 26.1", "use below_trunk_provider"}, true
	}
	if s, ok := stepFor(name); ok {
		return s.change(), true
	}
	return Change{}, false
}

// stepFor returns the step that did away with a name, which must not be empty.
func stepFor(name string) (step, bool) {
	i := slices.IndexFunc(steps, func(s step) bool { return s.name == name })
	if i < 0 {
		return step{}, false
	}
	return steps[i], true
}

// IDHistory tells what became of a vanilla feature, placed feature or block tag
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
	for _, role := range []role{featureRole, modifierRole, otherRole} {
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
	walk(site{node: u.root, role: role}, "", u.reshape)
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
