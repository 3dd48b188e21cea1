package scenario

import (
	"cmp"
	"slices"

	"hzsh/runtime/uses"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
)

// This file goes from a part of a feature, such as a block or a tree, to the features that a run starts with.

// Outermost returns the features that are among some resources or hold one, and from which a run would
// start: the placed features that a biome lists, and any that no other feature runs. They are sorted by id.
func Outermost(registry *datapack.Registry, parts []uses.Resource) (outermost []uses.Resource) {
	graph := uses.New(registry)
	seen := map[uses.Resource]bool{}
	for queue := slices.Clone(parts); len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		// A block tag says what a feature grows on or replaces, and not what it places.
		if seen[r] || r.Registry == datapack.TagsOf(datapack.Blocks) {
			continue
		}
		seen[r] = true
		users := graph.Users(r)
		queue = append(queue, users...)
		if r.Registry != datapack.PlacedFeatures && r.Registry != datapack.Features {
			continue
		}
		_, listed := registry.Home(r.ID, "")
		if listed && r.Registry == datapack.PlacedFeatures || !slices.ContainsFunc(users, runsFeatures) {
			outermost = append(outermost, r)
		}
	}
	slices.SortFunc(outermost, func(a, b uses.Resource) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Registry, b.Registry))
	})
	return outermost
}

// runsFeatures reports whether a resource that names a feature runs it in decoration. A
// structure's pool does not, nor a sapling, nor a biome modifier that needs its mod's code.
func runsFeatures(user uses.Resource) bool {
	return slices.Contains([]string{datapack.Features, datapack.PlacedFeatures, datapack.Biomes}, user.Registry)
}

// FeaturesNaming returns the ids of the Outermost placed features that have any of some blocks in their
// files, first those that a biome lists. Most of them place it, but one may only look for it.
func FeaturesNaming(registry *datapack.Registry, blocks *block.Set) (ids []string) {
	var parts []uses.Resource
	for b := range blocks.All() {
		parts = append(parts, uses.Resource{Registry: datapack.Blocks, ID: b.Name()})
	}
	var unlisted []string
	for _, r := range Outermost(registry, parts) {
		if r.Registry != datapack.PlacedFeatures {
			continue
		}
		if _, listed := registry.Home(r.ID, ""); listed {
			ids = append(ids, r.ID)
		} else {
			unlisted = append(unlisted, r.ID)
		}
	}
	return append(ids, unlisted...)
}
