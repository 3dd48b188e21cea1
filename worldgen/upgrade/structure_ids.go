package upgrade

import (
	"strings"

	"hzsh/worldgen/resource"
)

// This file says what became of the ids of the game's structures, and of their sets, pools, templates and tags.
// Only 26.3's are known from its files. When each came, and what it was called before, is a model's memory.

const structureTagRegistry = tagRegistryPrefix + structureRegistry

// renamedStructureTags gives 26.3's names for the tags of explorer maps.
var renamedStructureTags = map[string]string{
	"on_jungle_explorer_maps":   "on_jungle_pyramid_maps",
	"on_ocean_explorer_maps":    "on_ocean_monument_maps",
	"on_swamp_explorer_maps":    "on_swamp_hut_maps",
	"on_trial_chambers_maps":    "on_buried_trial_chambers_maps",
	"on_woodland_explorer_maps": "on_woodland_mansion_maps",
}

// newerStructureTags counts those that waited behind an experiment from its end.
var newerStructureTags = Eras{
	{v1_21, 0, "on_buried_trial_chambers_maps"},
	{v1_21_5, 0, `on_jungle_pyramid_maps on_swamp_hut_maps on_desert_village_maps on_plains_village_maps
		on_savanna_village_maps on_snowy_village_maps on_taiga_village_maps`},
	{v26_3, 0, "on_ancient_city_maps on_desert_pyramid_maps on_mineshaft_maps on_ocean_ruin_warm_maps"},
}

// newerTemplateFolders is those of features. The folders of structures go by their structure.
var newerTemplateFolders = Eras{{v26_2, 0, "spring"}, {v26_3, 0, "desert_well"}}

// structureArrival returns the first format with an id of any of those registries, or 0 if 1.20 had it.
func structureArrival(registry, id string) Format {
	name := shorten(id)
	folder, _, _ := strings.Cut(name, "/")
	var era Era
	switch {
	case resource.HasNamespace(name):
	case strings.HasPrefix(strings.TrimPrefix(name, "on_"), "abandoned_camp"):
		return v26_3
	case folder == "trial_chambers":
		return v1_21
	case registry == structureTagRegistry:
		era, _ = newerStructureTags.Of(name)
	case registry == templateRegistry:
		era, _ = newerTemplateFolders.Of(folder)
	}
	return era.Since
}

// refuseNewerLayouts takes an id or a #tag, or a list of them.
func (w *writer) refuseNewerLayouts(registry string, holders *node) {
	var found mentions
	found.addSet(registry, holders)
	for _, r := range found {
		if since := structureArrival(r.registry, r.id); w.before(since) && !w.Library.Defines(r.registry, r.id) {
			what := r.String()
			if registry == templateRegistry {
				what = "the template " + r.id
			}
			w.refuse(r.at, since, what, "")
		}
	}
}

// writeLayoutTag is for a tag of structures, of their sets or of pools.
func (w *writer) writeLayoutTag(tag *node) {
	registry := strings.TrimPrefix(w.file.Registry, tagRegistryPrefix)
	for _, entry := range itemsOf(tag.Get("values")) {
		if !isOptional(entry) {
			w.refuseNewerLayouts(registry, valueOf(entry))
		}
	}
	if registry == structureRegistry {
		w.noteEarlyTag(tag, structureArrival(w.file.Registry, w.file.ID))
	}
}
