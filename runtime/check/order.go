package check

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
)

// checkOrder reports the biomes whose lists the game cannot merge into one order.
func (c *checker) checkOrder() {
	generators := c.generators()
	for _, id := range c.registry.IDs(datapack.Biomes) {
		listing, _ := c.registry.Listing(id) // what is wrong with it has been reported
		for _, d := range decorate.Duplicates(listing) {
			generates := slices.ContainsFunc(generators, func(g generator) bool { return g.runs(id, d.Step) })
			c.reportDuplicate(d, generates)
		}
	}
	reported := map[string]bool{} // dimensions that share biomes share their cycles
	for _, g := range generators {
		first, last := c.registry.FormatsOf(g.listings)
		listings := c.registry.ListingsAt(g.listings, last)
		if _, err := decorate.NewOrder(listings); err == nil {
			continue
		}
		severity, where := Error, g.name
		if _, err := decorate.NewOrder(c.registry.ListingsAt(g.listings, first)); err == nil {
			severity = Warning
			where += fmt.Sprintf(" in %s, though not in %s", last.Version(), first.Version())
		}
		for step := range g.steps() {
			for _, found := range findRepairs(c.listsOf(listings, step)) {
				constraints := found.constraintsText()
				if !reported[constraints] {
					reported[constraints] = true
					c.reportCycle(found, severity, where, step)
				}
			}
		}
	}
}

func (c *checker) reportDuplicate(d *decorate.DuplicateError, generates bool) {
	severity := Error
	outcome := "which the game reports as a feature order cycle"
	if !generates {
		severity = Warning
		outcome = "which will crash the game once a dimension has the biome"
	}
	message := fmt.Sprintf("duplicate feature: %s is at indices %d and %d of %s in %s, %s",
		d.Entry.Name, d.Indices[0], d.Indices[1], stepText(d.Step), d.Biome, outcome)
	const fix = "drop the second entry; to place more, raise its count"
	c.add(c.at(d.Entry.Place, severity, orderDuplicate, message, fix))
}

func stepText(step int) string {
	if step >= len(biome.Steps) {
		return biome.StepName(step)
	}
	return fmt.Sprintf("step %d (%s)", step, biome.StepName(step))
}

// reportCycle puts the finding at the first entry to move.
func (c *checker) reportCycle(found *component, severity Severity, dimension string, step int) {
	var names []string
	for _, each := range found.cycle {
		names = append(names, each.before)
	}
	names = append(names, names[0])
	message := fmt.Sprintf("feature order cycle in %s of %s: %s%s",
		stepText(step), dimension, strings.Join(names, " → "), found.constraintsText())
	first := found.moves[0]
	c.add(c.at(first.list.places[first.name], severity, orderCycle, message, found.movesText()))
}

// constraintsText gives a line for each constraint of the cycle.
func (found *component) constraintsText() string {
	var text strings.Builder
	for _, c := range found.cycle {
		l := c.lists[0]
		owner := l.owner
		if l.tag != "" {
			owner += ", through " + l.tag + ","
		}
		fmt.Fprintf(&text, "\n%s puts %s (index %d) before %s (index %d): %s",
			owner, c.before, l.index[c.before], c.after, l.index[c.after], l.places[c.before])
		if len(c.lists) > 1 {
			fmt.Fprintf(&text, ", like %s", console.Plural(len(c.lists)-1, "other biome"))
		}
	}
	return text.String()
}

// movesText gives the first few edits of the repair.
func (found *component) movesText() string {
	const shown = 8
	var edits []string
	for _, m := range found.moves[:min(len(found.moves), shown)] {
		where := "to the front"
		if m.after != "" {
			where = "to just after " + m.after
		}
		owner := m.list.owner
		if m.list.tag != "" {
			owner = m.list.tag
		}
		edits = append(edits, fmt.Sprintf("in %s, move %s %s", owner, m.name, where))
	}
	text := console.Plural(len(found.moves), "edit") + " will do: " + strings.Join(edits, "; ")
	if len(found.moves) > shown {
		text += fmt.Sprintf("; and %d more, which the next run lists", len(found.moves)-shown)
	}
	return text
}
