package check

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// checkShadowing reports each file that loses to a later pack's. Losing to an
// overlay of its own pack, or being the game's own, is what a file is there for.
func (c *checker) checkShadowing() {
	for _, pack := range c.packs() {
		for _, file := range pack.Files() {
			versions := c.registry.Versions(file.Registry, file.ID)
			later := versions[slices.Index(versions, file)+1:]
			switch {
			case !c.authored[file] || len(later) > 0 && later[0].Pack == pack:
			case file.HiddenBy != nil:
				c.add(about(file, Note, shadowed, "the filter of "+file.HiddenBy.Name+" hides this file", ""))
			case isTag(file):
				c.checkReplacedTag(file, later)
			case len(later) > 0 && !sameContent(file, later[len(later)-1]):
				c.reportShadowed(file, later[len(later)-1])
			}
		}
	}
}

func (c *checker) reportShadowed(lower, upper *datapack.File) {
	message := fmt.Sprintf("%s replaces %s's %s %s", upper.Pack.Name, lower.Pack.Name, resourceOf(lower).Kind(), lower.ID)
	f := about(upper, Warning, shadowed, message, "merge the two files, or give one of them another id")
	if lower.Registry == datapack.Biomes {
		loss, severity := c.biomeLoss(lower, upper)
		if loss == "" {
			return
		}
		f.Severity, f.Message = severity, f.Message+", and "+loss
		f.Fix = "a biome's file is never merged: make the same changes in this one's features, or list a shared #tag in both packs"
	}
	c.lose(lower, upper)
	c.add(f)
}

// biomeLoss says what an earlier pack did to a biome's features that a later one undoes, or "".
func (c *checker) biomeLoss(lower, upper *datapack.File) (loss string, severity Severity) {
	game, before, after := c.listedIn(c.gameFile(lower)), c.listedIn(lower), c.listedIn(upper)
	dropped, restored := without(before, after), without(without(after, before), without(after, game))
	// An older pack lacks the game's newer features without having removed them.
	onlyRemoves := len(without(before, game)) == 0 && lower.Pack.Format >= upper.Pack.Format
	switch added := without(dropped, game); {
	case len(added) > 0:
		return "drops " + some(added) + c.inNoBiome(added), Warning
	case len(restored) > 0 && onlyRemoves:
		return "brings back " + some(restored), Warning
	case len(dropped) > 0:
		return "drops " + some(dropped) + c.inNoBiome(dropped), Note
	}
	return "", Note
}

func (c *checker) lose(lower, upper *datapack.File) {
	data, _ := lower.Bytes() // if it cannot be read, it accounts for nothing
	c.lost = append(c.lost, loss{string(data), upper.Pack.Name + " replaces " + lower.Name()})
}

// checkReplacedTag reports a later file with "replace" that drops some of a tag's values.
func (c *checker) checkReplacedTag(lower *datapack.File, later []*datapack.File) {
	root, _ := lower.Tree()
	for _, upper := range later {
		top, _ := upper.Tree()
		replace := top.Get("replace")
		if replace == nil || replace.Text != "true" {
			continue
		}
		members, _ := c.registry.Tag(strings.TrimPrefix(lower.Registry, datapack.TagsOf("")), lower.ID)
		if dropped := without(namesIn(root.Get("values")), slices.Concat(members, namesIn(top.Get("values")))); len(dropped) > 0 {
			c.lose(lower, upper)
			c.add(c.at(replace.Place, Warning, shadowed,
				fmt.Sprintf("%s replaces %s's #%s, and drops %s%s", upper.Pack.Name, lower.Pack.Name, lower.ID, some(dropped), c.inNoBiome(dropped)),
				`leave out "replace", so that the two are merged`))
		}
		return
	}
}

// listedIn returns the placed features that one version of a biome lists, in any step.
func (c *checker) listedIn(file *datapack.File) (ids []string) {
	if file == nil {
		return nil
	}
	root, _ := file.Tree()
	for _, step := range root.Get("features").Children() {
		ids = append(ids, c.expand(datapack.PlacedFeatures, namesIn(step))...)
	}
	return ids
}

// expand puts the members of each #tag in its place.
func (c *checker) expand(registry string, names []string) (ids []string) {
	for _, name := range names {
		members := []string{name}
		if name[0] == '#' {
			members, _ = c.registry.Tag(registry, name) // a faulty tag still gives what is sound
		}
		ids = append(ids, members...)
	}
	return ids
}

// namesIn returns the ids and #tags of a holder set or of a tag's values, in full.
func namesIn(set *jsontree.Node) (names []string) {
	items := []*jsontree.Node{set}
	if set.Is(jsontree.Array) {
		items = set.Items
	}
	for _, item := range items {
		if id := item.Get("id"); id != nil {
			item = id
		}
		if !item.Is(jsontree.String) {
			continue
		}
		if id, err := resource.Parse(item.Text); err == nil {
			names = append(names, id.String())
		}
	}
	return names
}

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}
