package check

import (
	"slices"
	"strings"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
)

// A generator is the biomes whose lists the game merges for one dimension.
type generator struct {
	name     string
	listings []*biome.Listing
}

// runs reports whether the generator has a biome, and that biome has features in a step.
func (g generator) runs(biomeID string, step int) bool {
	return slices.ContainsFunc(g.listings, func(l *biome.Listing) bool {
		return l.Biome == biomeID && step < len(l.Steps) && len(l.Steps[step]) > 0
	})
}

// steps returns the most steps that any of its biomes has.
func (g generator) steps() int {
	most := 0
	for _, listing := range g.listings {
		most = max(most, len(listing.Steps))
	}
	return most
}

// generators returns those of the dimensions, sound or not, and of the packs' world presets.
func (c *checker) generators() []generator {
	var generators []generator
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
		root, _ := file.Tree()
		dimensions := root.Get("dimensions")
		if dimensions == nil {
			continue
		}
		for _, m := range dimensions.Members {
			name := m.Key + " in the world preset " + id
			generators = append(generators, generator{name, c.listingsNamedIn(m.Value)})
		}
	}
	return generators
}

// listingsNamedIn returns the lists of the biomes that a dimension's JSON names,
// whatever its biome source is and whatever else is wrong with it.
func (c *checker) listingsNamedIn(dimension *jsontree.Node) []*biome.Listing {
	var listings []*biome.Listing
	for n := range dimension.Get("generator").Get("biome_source").All() {
		names := slices.Concat(namesIn(n.Get("biome")), namesIn(n.Get("biomes")))
		for _, id := range c.expand(datapack.Biomes, names) {
			listing, _ := c.registry.Listing(id)
			if !slices.Contains(listings, listing) {
				listings = append(listings, listing)
			}
		}
	}
	return listings
}

// listsOf returns each biome's list for a step. Biomes that list the same tag share
// one, since one edit changes them all.
func (c *checker) listsOf(listings []*biome.Listing, step int) []*list {
	var lists []*list
	for _, listing := range listings {
		if step >= len(listing.Steps) || len(listing.Steps[step]) < 2 {
			continue
		}
		l := c.listOf(listing, step)
		if l.tag == "" || !slices.ContainsFunc(lists, func(other *list) bool { return other.tag == l.tag }) {
			lists = append(lists, l)
		}
	}
	return lists
}

// listOf returns one biome's list for a step, without repeats.
func (c *checker) listOf(listing *biome.Listing, step int) *list {
	l := &list{owner: listing.Biome, index: map[string]int{}, places: map[string]jsontree.Place{}}
	for i, entry := range listing.Steps[step] {
		if _, repeat := l.index[entry.Name]; !repeat {
			l.names = append(l.names, entry.Name)
			l.index[entry.Name] = i
			l.places[entry.Name] = entry.Place
		}
	}
	file := c.registry.File(datapack.Biomes, listing.Biome)
	if file == nil {
		return l
	}
	root, _ := file.Tree()
	if sets := root.Get("features").Children(); step < len(sets) && strings.HasPrefix(sets[step].Text, "#") {
		l.tag = namesIn(sets[step])[0]
		c.placeInTag(l)
	}
	first := l.places[l.names[0]]
	last := l.places[l.names[len(l.names)-1]]
	l.editable = c.isAuthored(first) || c.isAuthored(last)
	return l
}

// placeInTag points a list's entries at the tag's own files, where they name them.
func (c *checker) placeInTag(l *list) {
	files := c.registry.Versions(datapack.TagsOf(datapack.PlacedFeatures), strings.TrimPrefix(l.tag, "#"))
	for _, file := range slices.Backward(files) {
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
