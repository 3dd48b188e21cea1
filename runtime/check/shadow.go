package check

import (
	"fmt"
	"slices"

	"hzsh/worldgen/datapack"
)

// checkShadowing reports each file that loses to a later pack's. It is no fault to
// replace one of the game's files, nor one of a pack's own from its overlay.
func (c *checker) checkShadowing() {
	for _, pack := range c.packs() {
		for _, file := range pack.Files() {
			later := c.filesAbove(file)
			if !c.authored[file] || c.isOverlaid(file) {
				continue
			}
			switch {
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
		undone, severity := c.undoneChanges(lower, upper)
		if undone == "" {
			return
		}
		f.Severity = severity
		f.Message += ", and " + undone
		f.Fix = "a biome's file is never merged: make the same changes in this one's features, " +
			"or list a shared #tag in both packs"
	}
	c.loseReplaced(lower, upper)
	c.add(f)
}

// undoneChanges says what an earlier pack did to a biome's features that a later one undoes, or "".
func (c *checker) undoneChanges(lower, upper *datapack.File) (string, Severity) {
	game := c.listedIn(c.gameFile(lower))
	before := c.listedIn(lower)
	after := c.listedIn(upper)

	dropped := without(before, after)
	droppedAdditions := without(dropped, game)
	restored := without(without(after, before), without(after, game))
	// An older pack lacks the game's newer features without having removed them.
	onlyRemoves := len(without(before, game)) == 0 && lower.Pack.Format >= upper.Pack.Format
	switch {
	case len(droppedAdditions) > 0:
		return "drops " + listText(droppedAdditions) + c.inNoBiome(droppedAdditions), Warning
	case len(restored) > 0 && onlyRemoves:
		return "brings back " + listText(restored), Warning
	case len(dropped) > 0:
		return "drops " + listText(dropped) + c.inNoBiome(dropped), Note
	}
	return "", Note
}

// loseReplaced records that the game does not see the lower file.
func (c *checker) loseReplaced(lower, upper *datapack.File) {
	c.loseFile(lower, upper.Pack.Name+" replaces "+lower.Name())
}

// checkReplacedTag reports the first later file with "replace", if it drops some of a tag's values.
func (c *checker) checkReplacedTag(lower *datapack.File, later []*datapack.File) {
	lowerRoot, _ := lower.Tree()
	for _, upper := range later {
		upperRoot, _ := upper.Tree()
		replace := upperRoot.Get("replace")
		if replace == nil || replace.Text != "true" {
			continue
		}
		members, _ := c.registry.Tag(taggedRegistry(lower), lower.ID)
		kept := slices.Concat(members, namesIn(upperRoot.Get("values")))
		dropped := without(namesIn(lowerRoot.Get("values")), kept)
		if len(dropped) > 0 {
			c.loseReplaced(lower, upper)
			message := fmt.Sprintf("%s replaces %s's #%s, and drops %s%s",
				upper.Pack.Name, lower.Pack.Name, lower.ID, listText(dropped), c.inNoBiome(dropped))
			c.add(c.at(replace.Place, Warning, shadowed, message, `leave out "replace", so that the two are merged`))
		}
		return
	}
}

// listedIn returns the placed features that one version of a biome lists, in any step.
func (c *checker) listedIn(file *datapack.File) []string {
	if file == nil {
		return nil
	}
	root, _ := file.Tree()
	var ids []string
	for _, step := range root.Get("features").Children() {
		ids = append(ids, c.expand(datapack.PlacedFeatures, namesIn(step))...)
	}
	return ids
}
