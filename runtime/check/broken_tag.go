package check

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// A tag with a bad entry does not stop the game. It logs an error and drops the tag, and
// with it every tag that requires that one. The pack is refused only if a file has one
// of those as a set, and only from 1.21.2 on.

// A tagLoss is what the game loses with one tag.
type tagLoss struct {
	tags  []string         // the others that it drops, each with its #
	lost  []string         // the features and structures that rest on any of them
	fatal []*datapack.File // those that cannot load without them
}

// judgeBrokenTag is for a problem in a tag's file.
func (c *checker) judgeBrokenTag(f Finding, file *datapack.File, written string) Finding {
	if f.Code == codec.UnknownID && c.mayBeProvided(file.Pack, written) && c.registry.HasMod(resource.Split(written).Namespace) {
		return c.judgeForeign(f, written)
	}
	if _, known := c.tagLosses[file]; !known {
		c.tagLosses[file] = c.lossOfTag(file)
	}
	loss := c.tagLosses[file]
	f.Severity = Warning
	f.Message += "; the game drops #" + file.ID
	if len(loss.tags) > 0 {
		f.Message += ", and with it " + listText(loss.tags)
	}
	if len(loss.lost) > 0 {
		f.Message += ", which loses " + listText(loss.lost)
	}
	if len(loss.fatal) > 0 {
		f.Message += fmt.Sprintf("\nthe %s %s cannot load without it, so the game refuses the pack",
			resourceOf(loss.fatal[0]).Kind(), loss.fatal[0].ID)
		if !c.mayBeProvided(file.Pack, written) {
			f.Severity = Error
		}
	}
	if f.Fix == "" && f.Code == codec.UnknownID {
		f.Fix = `remove the entry, or write it as {"id": ..., "required": false}`
	}
	return f
}

func (c *checker) lossOfTag(broken *datapack.File) tagLoss {
	registry := taggedRegistry(broken)
	ids := c.tagsRequiring(broken)
	var loss tagLoss
	for _, id := range ids[1:] {
		loss.tags = append(loss.tags, "#"+id)
	}
	format := c.gameFormat()
	for _, file := range c.liveFiles() {
		use := file.UseOfTags(registry, ids, format)
		if use != datapack.NoUse {
			loss.lost = append(loss.lost, c.lostWith(file)...)
		}
		if use == datapack.AsSet && format >= datapack.MissingTagsRefused {
			loss.fatal = append(loss.fatal, file)
		}
	}
	if registry == datapack.PlacedFeatures {
		loss.lost = append(loss.lost, c.expand(registry, []string{"#" + broken.ID})...)
	}
	// The packs' own come first, as their author will look for those.
	slices.SortStableFunc(loss.lost, func(a, b string) int { return gameRank(a) - gameRank(b) })
	loss.lost = resource.Distinct(loss.lost)
	for _, id := range loss.lost {
		c.lose(`"`+id+`"`, "the game drops #"+broken.ID)
	}
	return loss
}

func gameRank(id string) int {
	if resource.InGame(id) {
		return 1
	}
	return 0
}

// tagsRequiring returns a tag's id, and then those of the tags that require it, at any depth.
func (c *checker) tagsRequiring(tag *datapack.File) []string {
	requirers := edges{}
	for _, file := range c.liveFiles() {
		if file.Registry != tag.Registry {
			continue
		}
		root, _ := file.Tree()
		for _, entry := range root.Get("values").Children() {
			if id, isTag := strings.CutPrefix(requiredName(entry), "#"); isTag {
				requirers[id] = append(requirers[id], file.ID)
			}
		}
	}
	ids := postorder([]string{tag.ID}, requirers.from, map[string]bool{})
	slices.Reverse(ids)
	return ids
}

// gameFormat returns the latest format that any of the packs is read at.
func (c *checker) gameFormat() (format upgrade.Format) {
	for _, pack := range c.packs() {
		format = max(format, pack.Format)
	}
	return format
}

// lostWith returns what stops generating when a tag that a file names is empty.
func (c *checker) lostWith(file *datapack.File) []string {
	switch {
	case slices.Contains(mod.ModifierFolders, file.Registry):
		root, _ := file.Tree()
		if kind := root.Get("type"); kind != nil && strings.HasSuffix(kind.Text, ":add_features") {
			return c.expand(datapack.PlacedFeatures, namesIn(root.Get("features")))
		}
	case slices.Contains([]string{datapack.Features, datapack.PlacedFeatures, datapack.Structures}, file.Registry):
		return []string{file.ID}
	}
	return nil
}
