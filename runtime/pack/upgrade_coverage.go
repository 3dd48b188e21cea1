package pack

import (
	"maps"
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/upgrade"
)

// covered lists the folders whose files are upgraded in full.
var covered = []string{
	datapack.Features, datapack.PlacedFeatures, datapack.StateProviders,
	datapack.ProcessorLists, datapack.TemplatePools, datapack.Templates,
	datapack.TagsOf(datapack.Blocks), datapack.TagsOf(datapack.Fluids), datapack.TagsOf(datapack.Biomes),
	datapack.TagsOf(datapack.Features), datapack.TagsOf(datapack.PlacedFeatures),
	datapack.TagsOf(datapack.StateProviders),
	datapack.Noises, datapack.Densities, datapack.NoiseSettings, datapack.MaterialRules, datapack.MaterialConditions,
	datapack.Carvers, datapack.TagsOf(datapack.Carvers), datapack.Dimensions, datapack.WorldPresets,
	datapack.BiomeLists,
}

const singularSince = "the game has read only the singular name of this folder since 1.21"

const modifierGap = "their features and carvers are upgraded; what else the loader has changed in them is not"

var gapDetails = map[string]string{
	datapack.Biomes: "features and carvers are upgraded; " +
		"spawners and effects, most of which became attributes, are not",
	datapack.DimensionTypes: "upgraded so that they load; " +
		"the keys that became attributes, such as ultrawarm and fixed_time, are not, and 26.3 ignores them",
	mod.NeoForgeModifiers:      modifierGap,
	mod.ForgeModifiers:         modifierGap,
	mod.LithostitchedModifiers: modifierGap,
	"advancements":             singularSince,
	"functions":                singularSince,
	"item_modifiers":           singularSince,
	"loot_tables":              singularSince,
	"predicates":               singularSince,
	"recipes":                  singularSince,
	"tags/entity_types":        singularSince,
	"tags/functions":           singularSince,
	"tags/items":               singularSince,
}

// tally counts the files, and the kinds of data that are not covered.
func (p *upgradePlan) tally(conditional []string) {
	gaps := map[string]int{}
	for path, file := range p.files {
		if file.json != nil || file.text != nil {
			p.report.Rewritten++
		} else {
			p.report.Copied++
		}
		if top, rest, _ := strings.Cut(path, "/"); slices.Contains(conditional, top) {
			path = rest
		}
		folder := folderOf(path)
		if folder != "" && !slices.Contains(covered, folder) && p.old.Lowest < upgrade.Current {
			gaps[folder]++
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(gaps)) {
		p.report.NotCovered = append(p.report.NotCovered, Gap{folder, gaps[folder], gapDetails[folder]})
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
