package check

import (
	"fmt"
	"slices"

	"hzsh/runtime/uses"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
)

// checkBiomeFilter reports a biome filter that is missing or comes too early. If
// every biome around lists the feature, the filter decides nothing.
func (s *subject) checkBiomeFilter() {
	var others []string
	for _, d := range s.homes {
		others = append(others, without(d.Biomes, s.biomes)...)
	}
	everywhere := len(s.homes) > 0 && len(others) == 0
	if i := slices.IndexFunc(s.flow.leaves, func(l leaf) bool { return l.earlier.late != nil && !l.unknown }); i >= 0 {
		s.reportEarly(s.flow.leaves[i].earlier, everywhere)
	}
	if file := s.registry.File(datapack.PlacedFeatures, s.name); everywhere || len(s.biomes) == 0 || file != nil && s.isNested(file) {
		return // a nested placed feature must not have one
	}
	if first([]*placement.Placed{s.placed}, "biome", "matching_biomes", "fixed_placement") != nil || first(s.placed.Placement, "custom") != nil {
		return
	}
	message := s.name + " has no biome filter, so it spills into neighbouring biomes"
	if len(others) > 0 {
		message += " that do not list it, such as " + others[0]
	}
	s.report(Warning, biomeFilterMissing, message, `add {"type": "minecraft:biome"} after the modifiers that choose x, y and z`, s.placed)
}

func (s *subject) reportEarly(e earlyFilter, everywhere bool) {
	if is(e.filter, "biome") && !slices.Contains(s.placed.Placement, e.filter) {
		return // a nested filter has a finding of its own
	}
	severity, where := Warning, "at the chunk's corner"
	if e.noHeight && !is(e.late, "in_square") || !e.corner {
		where = "at the bottom of the world"
		if len(s.homes) > 0 {
			where += fmt.Sprintf(" (y %d in %s)", s.homes[0].MinY, s.homes[0].Name)
		}
		// The game's Nether and End have one biome from bottom to top.
		if len(s.homes) > 0 && !slices.ContainsFunc(s.homes, func(d *datapack.Dimension) bool { return d.Name == datapack.Overworld || s.authored[d.File] }) {
			severity = Note
		}
	}
	message := fmt.Sprintf("%s precedes %s, so it tests the biome %s, not where %s is placed", s.modifierName(e.filter), s.modifierName(e.late), where, s.name)
	if everywhere && is(e.filter, "biome") {
		severity, message = Note, message+"; that does no harm while every biome of the dimension lists it"
	}
	s.report(severity, biomeFilterEarly, message, "move the biome filter after the modifiers that choose x, y and z", e.filter, e.late)
}

// checkNesting reports the faults of placed features that a file runs from
// inside a feature or a template pool.
func (c *checker) checkNesting(file *datapack.File) {
	c.eachOwn(file, func(f placement.Feature) {
		children := nested(f)
		for _, child := range children {
			c.checkNested(file, child, f.Meta().Title())
		}
		if tag := field(f, "features"); len(children) == 0 && is(f, "simple_random_selector") {
			c.add(c.at(f.Meta().Source(), c.crashSeverity(file), codec.InvalidValue,
				fmt.Sprintf("%s is empty, so the game crashes when simple_random_selector picks from it", tag.Text), "add a placed feature to the tag"))
		}
	})
	if file.Registry == datapack.TemplatePools {
		for _, n := range poolFeatures(file) {
			if def, err := c.registry.Codec().Decode(placement.PlacedFeatures, n); err == nil {
				c.checkNested(file, def.(*placement.Placed), "the template pool "+file.ID)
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
	for _, user := range c.graph.Users(resourceOf(file)) {
		if err == nil && user.Registry == uses.GameCode {
			c.checkNested(file, placed, user.ID)
		}
	}
}

// crashSeverity is for what crashes the game only if it runs.
func (c *checker) crashSeverity(file *datapack.File) Severity {
	if c.graph.Reached(resourceOf(file)) || file.Pack.Mod {
		return Error
	}
	return Warning
}

// checkNested blames the reference, if the placed feature needs its filter for a
// biome that lists it or is the game's own; and otherwise the filter.
func (c *checker) checkNested(file *datapack.File, child *placement.Placed, parent string) {
	filter := first(child.Placement, "biome")
	if filter == nil {
		return
	}
	place, fix := filter.Meta().Source(), "remove the filter: only the placed feature that a biome lists may have one"
	message := "the biome filter is inside " + parent + ", and the game crashes when it runs there"
	if id := child.ID(); id != "" {
		message = fmt.Sprintf("%s has a biome filter, and the game crashes when %s runs it", id, parent)
		root, _ := file.Tree()
		mention := find(root, func(n *jsontree.Node) bool { return n.Is(jsontree.String) && slices.Contains(namesIn(n), id) })
		if _, listed := c.registry.Home(id, ""); mention != nil && c.isAuthored(mention.Place) && (listed || !c.isAuthored(place)) {
			place, fix = mention.Place, "nest a copy of "+id+" that has no biome filter"
		}
	}
	c.add(c.at(place, c.crashSeverity(file), biomeFilterNested, message, fix))
}
