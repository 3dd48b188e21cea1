package workspace

import (
	"sync"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A BiomeFilter says how the biome filter treats what a user places by hand.
type BiomeFilter uint8

// The ways to treat the filter.
const (
	// FilterAuto does as the game does, except that a placed feature which no
	// biome lists passes, and that a changed copy stands for its original.
	FilterAuto   BiomeFilter = iota
	FilterStrict             // exactly as the game does
	FilterOff                // every biome passes
	FilterNested             // as inside another feature: the filter is an error
)

// Names lists the ways, by number.
func (BiomeFilter) Names() []string { return []string{"auto", "strict", "off", "nested"} }

// Biomes returns what answers the biome filter in one of those ways. It is safe
// for concurrent use.
func (w *World) Biomes(filter BiomeFilter) placement.Biomes {
	switch filter {
	case FilterOff:
		return nil
	case FilterAuto:
		return &autoFilter{registry: w.registry}
	}
	return w.registry
}

type autoFilter struct {
	registry *datapack.Registry

	mu     sync.Mutex
	listed map[*placement.Placed]*placement.Placed // what listedForm has returned
}

func (f *autoFilter) Lists(b world.Biome, placed *placement.Placed) bool {
	if f.registry.Lists(b, placed) {
		return true
	}
	listed := f.listedForm(placed)
	return listed == nil || f.registry.Lists(b, listed)
}

// listedForm returns what the biomes list in place of placed: its original,
// itself, or nil if no biome lists either.
func (f *autoFilter) listedForm(placed *placement.Placed) *placement.Placed {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.listed == nil {
		f.listed = map[*placement.Placed]*placement.Placed{}
	}
	if _, known := f.listed[placed]; !known {
		f.listed[placed] = findListedForm(f.registry, placed)
	}
	return f.listed[placed]
}

func findListedForm(registry *datapack.Registry, placed *placement.Placed) *placement.Placed {
	if _, listed := registry.Home(placed.Origin(), ""); listed {
		if original, err := registry.Placed(placed.Origin()); err == nil {
			return original
		}
	}
	for _, id := range registry.IDs(datapack.Biomes) {
		if registry.Lists(world.BiomeNamed(id), placed) {
			return placed
		}
	}
	return nil
}
