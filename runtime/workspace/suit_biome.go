package workspace

import (
	"cmp"
	"context"
	"slices"

	"hzsh/runtime/uses"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// SuitListed is SuitDecoration, but a biome that is left open is one that lists
// the placed feature, if any does.
func (ws *Workspace) SuitListed(spec WorldSpec, chunk *geom.ChunkPos, placedID string) (*Setting, error) {
	usual, err := ws.SuitDecoration(spec, chunk)
	if err != nil || usual.Spec.Biome == spec.Biome {
		return usual, err
	}
	registry, _ := ws.Registry() // SuitDecoration has loaded it
	home, listed := registry.Home(placedID, usual.Spec.Dimension)
	if !listed || slices.Contains(home.Biomes, usual.Spec.Biome) {
		return usual, nil
	}
	spec.Biome = home.Biomes[0]
	s, err := ws.SuitDecoration(spec, chunk)
	if err == nil {
		s.request = usual.request
	}
	return s, err
}

// SuitBlocks is SuitDecoration, but a biome that is left open is one in which a
// trial writes some of the wanted blocks. Blocks too rare for any trial get a
// biome whose features name them.
func (ws *Workspace) SuitBlocks(ctx context.Context, spec WorldSpec, chunk *geom.ChunkPos, wanted *block.Set) (*Setting, error) {
	usual, err := ws.SuitDecoration(spec, chunk)
	if err != nil || wanted == nil || usual.Spec.Biome == spec.Biome || usual.writes(ctx, wanted) {
		return usual, err
	}
	// SuitDecoration has met any error of these two.
	registry, _ := ws.Registry()
	dimension, _ := impliedDimension(registry, spec)
	elsewhere := func(biome string) bool {
		return dimension != "" && !slices.Contains(registry.DimensionsOf(biome), dimension)
	}
	named := slices.DeleteFunc(biomesNaming(registry, wanted), elsewhere)
	if slices.Contains(named, usual.Spec.Biome) {
		named = slices.Insert(named, 0, usual.Spec.Biome)
	}
	var likeliest *Setting
	tried := map[string]bool{}
	for _, spec.Biome = range slices.Concat(named, slices.DeleteFunc(slices.Clone(registry.IDs(datapack.Biomes)), elsewhere)) {
		if tried[spec.Biome] {
			continue
		}
		tried[spec.Biome] = true
		s, err := ws.SuitDecoration(spec, chunk)
		if err != nil {
			continue // a faulty biome that nobody asked for
		}
		if s.request = usual.request; s.writes(ctx, wanted) {
			return s, nil
		}
		if len(named) > 0 {
			likeliest = cmp.Or(likeliest, s)
		}
	}
	return cmp.Or(likeliest, usual), context.Cause(ctx)
}

// biomesNaming returns the biomes whose features name any of the blocks. A block
// tag does not count: it says what a feature grows on or replaces.
func biomesNaming(registry *datapack.Registry, blocks *block.Set) (biomes []string) {
	graph := uses.New(registry)
	isTag := func(r uses.Resource) bool { return r.Registry == datapack.TagsOf(datapack.Blocks) }
	for b := range blocks.All() {
		for _, route := range graph.Routes(uses.Resource{Registry: datapack.Blocks, ID: b.Name()}) {
			if !slices.ContainsFunc(route.Via, isTag) {
				biomes = append(biomes, route.Biomes...)
			}
		}
	}
	return biomes
}

// writes reports whether decorating a few chunks writes any of the blocks.
func (s *Setting) writes(ctx context.Context, blocks *block.Set) bool {
	const chunks = 4
	seen := &lookout{wanted: blocks}
	options := DecorateOptions{RunOptions: RunOptions{Unrecorded: true, Observers: []world.Observer{seen}}}
	_, _ = s.World.Fork().Decorate(ctx, slices.Collect(Square(s.Chunk, chunks).All()), options) // the real run meets any failure again
	return seen.found
}

// A lookout observes whether any of some blocks is written.
type lookout struct {
	wanted *block.Set
	found  bool
}

func (*lookout) Kinds() world.EventKind { return world.OnWrite }

func (l *lookout) Observe(e *world.Event) {
	l.found = l.found || e.OK && e.Before != e.State && l.wanted.HasBlock(e.State.Block())
}
