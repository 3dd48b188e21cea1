package check

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/jsontree"
)

// checkOrder reports the biomes whose lists the game cannot merge into one order.
func (c *checker) checkOrder() {
	generators := c.generators()
	for _, id := range c.registry.IDs(datapack.Biomes) {
		listing, _ := c.registry.Listing(id) // what is wrong with it has been reported
		for _, d := range decorate.Duplicates(listing) {
			c.reportDuplicate(d, slices.ContainsFunc(generators, func(g generator) bool { return g.runs(id, d.Step) }))
		}
	}
	reported := map[string]bool{}
	for _, g := range generators {
		if _, err := decorate.NewOrder(g.listings); err == nil {
			continue
		}
		steps := 0
		for _, listing := range g.listings {
			steps = max(steps, len(listing.Steps))
		}
		for step := range steps {
			for _, knot := range untangle(c.listsOf(g.listings, step)) {
				if demands := knot.describe(); !reported[demands] {
					reported[demands] = true
					c.reportKnot(knot, g.name, step)
				}
			}
		}
	}
}

// A generator is the biomes whose lists the game merges for one dimension.
type generator struct {
	name     string
	listings []*biome.Listing
}

func (g generator) runs(biomeID string, step int) bool {
	return slices.ContainsFunc(g.listings, func(l *biome.Listing) bool {
		return l.Biome == biomeID && step < len(l.Steps) && len(l.Steps[step]) > 0
	})
}

// generators returns those of the dimensions, sound or not, and of the packs' world presets.
func (c *checker) generators() (generators []generator) {
	for _, id := range c.registry.DimensionIDs() {
		if listings, err := c.registry.Listings(id); err == nil {
			generators = append(generators, generator{id, listings})
		} else if file := c.registry.File(datapack.Dimensions, id); file != nil {
			root, _ := file.Tree() // nil, which names nothing, if it does not parse
			generators = append(generators, generator{id, c.listingsNamedIn(root)})
		}
	}
	for _, id := range c.registry.IDs(datapack.WorldPresets) {
		file := c.registry.File(datapack.WorldPresets, id)
		if !c.authored[file] {
			continue
		}
		if root, _ := file.Tree(); root.Get("dimensions") != nil {
			for _, m := range root.Get("dimensions").Members {
				generators = append(generators, generator{m.Key + " in the world preset " + id, c.listingsNamedIn(m.Value)})
			}
		}
	}
	return generators
}

// listingsNamedIn returns the lists of the biomes that a dimension's JSON names,
// whatever its biome source is and whatever else is wrong with it.
func (c *checker) listingsNamedIn(dimension *jsontree.Node) (listings []*biome.Listing) {
	for n := range dimension.Get("generator").Get("biome_source").All() {
		for _, id := range c.expand(datapack.Biomes, slices.Concat(namesIn(n.Get("biome")), namesIn(n.Get("biomes")))) {
			if listing, _ := c.registry.Listing(id); !slices.Contains(listings, listing) {
				listings = append(listings, listing)
			}
		}
	}
	return listings
}

func (c *checker) reportDuplicate(d *decorate.DuplicateError, generates bool) {
	severity, outcome := Error, "which the game reports as a feature order cycle"
	if !generates {
		severity, outcome = Warning, "which will crash the game once a dimension has the biome"
	}
	c.add(c.at(d.Entry.Place, severity, orderDuplicate,
		fmt.Sprintf("duplicate feature: %s is at indices %d and %d of %s in %s, %s", d.Entry.Name, d.Indices[0], d.Indices[1], stepText(d.Step), d.Biome, outcome),
		"drop the second entry; to place more, raise its count"))
}

func stepText(step int) string {
	if step >= len(biome.Steps) {
		return biome.StepName(step)
	}
	return fmt.Sprintf("step %d (%s)", step, biome.StepName(step))
}

// listsOf returns each biome's list for a step, without repeats. Biomes that list
// the same tag share one, since one edit changes them all.
func (c *checker) listsOf(listings []*biome.Listing, step int) (lists []*list) {
	for _, listing := range listings {
		if step >= len(listing.Steps) || len(listing.Steps[step]) < 2 {
			continue
		}
		l := &list{owner: listing.Biome, index: map[string]int{}, places: map[string]jsontree.Place{}}
		for i, entry := range listing.Steps[step] {
			if _, repeat := l.index[entry.Name]; !repeat {
				l.names, l.index[entry.Name], l.places[entry.Name] = append(l.names, entry.Name), i, entry.Place
			}
		}
		if file := c.registry.File(datapack.Biomes, listing.Biome); file != nil {
			root, _ := file.Tree()
			if sets := root.Get("features").Children(); step < len(sets) && strings.HasPrefix(sets[step].Text, "#") {
				l.tag = namesIn(sets[step])[0]
				c.placeInTag(l)
			}
			l.editable = c.isAuthored(l.places[l.names[0]]) || c.isAuthored(l.places[l.names[len(l.names)-1]])
		}
		if l.tag == "" || !slices.ContainsFunc(lists, func(other *list) bool { return other.tag == l.tag }) {
			lists = append(lists, l)
		}
	}
	return lists
}

// placeInTag points a list's entries at the tag's own files, where they name them.
func (c *checker) placeInTag(l *list) {
	for _, file := range slices.Backward(c.registry.Versions(datapack.TagsOf(datapack.PlacedFeatures), l.tag[1:])) {
		root, _ := file.Tree()
		for _, item := range root.Get("values").Children() {
			for _, name := range namesIn(item) {
				if _, listed := l.index[name]; listed {
					l.places[name] = item.Place
				}
			}
		}
	}
}

func (l *list) String() string {
	if l.tag != "" {
		return l.owner + ", through " + l.tag + ","
	}
	return l.owner
}

// describe gives a line for each demand of the ring.
func (k *knot) describe() string {
	var text strings.Builder
	for _, d := range k.ring {
		l := d.lists[0]
		fmt.Fprintf(&text, "\n%s puts %s (index %d) before %s (index %d): %s", l, d.before, l.index[d.before], d.after, l.index[d.after], l.places[d.before])
		if len(d.lists) > 1 {
			fmt.Fprintf(&text, ", like %s", console.Plural(len(d.lists)-1, "other biome"))
		}
	}
	return text.String()
}

func (c *checker) reportKnot(k *knot, dimension string, step int) {
	const shown = 8
	var names, edits []string
	for _, d := range k.ring {
		names = append(names, d.before)
	}
	for _, m := range k.moves[:min(len(k.moves), shown)] {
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
	fix := console.Plural(len(k.moves), "edit") + " will do: " + strings.Join(edits, "; ")
	if len(k.moves) > shown {
		fix += fmt.Sprintf("; and %d more, which the next run lists", len(k.moves)-shown)
	}
	first := k.moves[0]
	c.add(c.at(first.list.places[first.name], Error, orderCycle,
		fmt.Sprintf("feature order cycle in %s of %s: %s → %s%s", stepText(step), dimension, strings.Join(names, " → "), names[0], k.describe()), fix))
}
