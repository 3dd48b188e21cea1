package check

import (
	"fmt"
	"slices"

	"hzsh/runtime/lint"
	"hzsh/runtime/uses"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
)

// checkNesting reports what crashes the game when a file runs placed features from
// inside a feature or a template pool. It is given the features written in the file.
func (c *featureCheck) checkNesting(file *datapack.File, features []placement.Feature) {
	for _, f := range features {
		for _, child := range lint.Nested(f) {
			c.checkNested(file, child, f.Meta().Title(), func() liveness { return c.livenessIn(f, child) })
		}
		if crash := placement.TraitsOfFeature(f).Crash; crash != nil {
			runs := c.liveness()[f]
			c.add(c.at(f.Meta().Source(), runs.crashSeverity(), codec.InvalidValue, crash.Text+runs.caveat(), crash.Fix))
		}
	}
	if file.Registry == datapack.TemplatePools {
		for _, n := range poolFeatures(file) {
			if def, err := c.registry.Codec().Decode(placement.PlacedFeatures, n); err == nil {
				runs := func() liveness { return c.reachOf(file) }
				c.checkNested(file, def.(*placement.Placed), "the template pool "+file.ID, runs)
			}
		}
	}
	if file.Registry == datapack.PlacedFeatures && c.authored[file] && !c.faulty[file] {
		c.checkCalledByCode(file)
	}
}

// checkCalledByCode is for an override of what villages or bone meal place, which
// get no biome check either.
func (c *checker) checkCalledByCode(file *datapack.File) {
	placed, err := c.registry.Placed(file.ID)
	if err != nil {
		return
	}
	for _, user := range c.graph.Users(resourceOf(file)) {
		if user.Registry == uses.GameCode {
			c.checkNested(file, placed, user.ID, func() liveness { return live })
		}
	}
}

// livenessIn returns that of a placed feature as a part of one feature.
func (c *featureCheck) livenessIn(parent placement.Feature, child *placement.Placed) liveness {
	if !slices.Contains(lint.RunningNested(parent), child) {
		return dead
	}
	return c.liveness()[parent]
}

// checkNested reports a biome filter in a nested placed feature. It blames the
// reference if the placed feature needs its filter for a biome that lists it, or
// is the game's own. Otherwise it blames the filter. It asks whether the
// parent runs the child only if there is a filter.
func (c *checker) checkNested(file *datapack.File, child *placement.Placed, parent string, runs func() liveness) {
	filter := lint.FindModifier(child.Placement, checksListing)
	if filter == nil {
		return
	}
	place := filter.Meta().Source()
	message := "the biome filter is inside " + parent + ", and the game crashes when it runs there"
	fix := "remove the filter: only the placed feature that a biome lists may have one"
	if id := child.ID(); id != "" {
		message = fmt.Sprintf("%s has a biome filter, and the game crashes when %s runs it", id, parent)
		_, listed := c.registry.Home(id, "")
		filterMustStay := listed || !c.isAuthored(place)
		reference := referenceTo(id, file)
		if filterMustStay && reference != nil && c.isAuthored(reference.Place) {
			place = reference.Place
			fix = "nest a copy of " + id + " that has no biome filter"
		}
	}
	level := dead
	if running, _ := lint.RunningModifiers(child.Placement); lint.FindModifier(running, checksListing) != nil {
		level = runs()
	}
	c.add(c.at(place, level.crashSeverity(), biomeFilterNested, message+level.caveat(), fix))
}

func checksListing(t placement.ModifierTraits) bool { return t.ChecksListing }

// referenceTo returns the first string in a file that is the given id, or nil.
func referenceTo(id string, file *datapack.File) *jsontree.Node {
	root, _ := file.Tree()
	for n := range root.All() {
		if n.Is(jsontree.String) && slices.Contains(namesIn(n), id) {
			return n
		}
	}
	return nil
}
