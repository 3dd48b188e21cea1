package pack

import (
	"maps"
	"slices"
	"strings"

	"hzsh/worldgen/mod"
	"hzsh/worldgen/upgrade"
)

const modifierGap = "their features, carvers and spawns are converted; what else the loader has changed in them is not"

// plurals are the folders that hzsh does not read, and whose names lost their s in 1.21.
var plurals = []string{
	"advancements", "functions", "item_modifiers", "loot_tables", "predicates", "recipes",
	"tags/entity_types", "tags/functions", "tags/items",
}

// gapDetail says what a reader should know of a folder that is not converted, if anything.
func gapDetail(folder string, to Versions) string {
	renamed := upgrade.FormatOf("1.21")
	switch {
	case slices.Contains(mod.ModifierFolders, folder):
		return modifierGap
	case slices.Contains(plurals, folder) && to.Last.Format >= renamed:
		return "the game has read only the singular name of this folder since 1.21"
	case slices.Contains(plurals, folder+"s") && to.First.Format < renamed:
		return "the game read only the plural name of this folder before 1.21"
	}
	return ""
}

// tally counts the files, and the kinds of data that are not covered.
func (c *convertedPack) tally(to Versions) {
	overlays := declaredOverlays(c.files[metaFile].json)
	isForOthers := c.old.Lowest != to.First.Format || c.old.Format < to.Last.Format
	gaps := map[string]int{}
	for path, file := range c.files {
		if file.isCopy() {
			c.report.Copied++
		} else {
			c.report.Rewritten++
		}
		if top, rest, _ := strings.Cut(path, "/"); slices.Contains(overlays, top) {
			path = rest
		}
		folder := folderOf(path)
		if folder != "" && isForOthers && (file.registry == "" || slices.Contains(mod.ModifierFolders, file.registry)) {
			gaps[folder]++
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(gaps)) {
		c.report.NotCovered = append(c.report.NotCovered, Gap{folder, gaps[folder], gapDetail(folder, to)})
	}
}

// parentFolders hold registries, and are none themselves.
var parentFolders = []string{"tags", "worldgen", "neoforge", "forge", mod.Lithostitched}

// folderOf returns the registry's folder that a path lies in, or "".
func folderOf(path string) string {
	names := strings.Split(path, "/")
	if len(names) < 4 || names[0] != dataFolder {
		return ""
	}
	folders := names[2 : len(names)-1]
	depth := 1
	for depth < len(folders) && slices.Contains(parentFolders, folders[depth-1]) {
		depth++
	}
	return strings.Join(folders[:depth], "/")
}
