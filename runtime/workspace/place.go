package workspace

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"hzsh/runtime/trace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// A BiomeFilter says how the biome filter treats what is placed.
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

// PlaceOptions say where and how to place. What they leave out has a default.
type PlaceOptions struct {
	RunOptions
	At          *geom.Pos      // the origin; by default the chunk's corner at the lowest y
	Chunk       *geom.ChunkPos // the centre of the write zone, and part of the seed; by default At's
	Stream      *random.Stream // is advanced; by default the decoration stream
	Step, Index *int32         // by default the feature's real ones, or 0
	LevelStream *random.Stream // in place of the region's own second stream
	Filter      BiomeFilter
	Placer      *placement.Placer // by default a fresh one
	Untraced    bool              // keep the writes, but no Log
}

// DecorationStream returns the stream of the feature at a step and index.
func DecorationStream(seed int64, chunk geom.ChunkPos, step, index int32) *random.Stream {
	stream := decorate.NewStream()
	decorate.Slot{Step: int(step), Index: int(index)}.Seed(stream, seed, chunk)
	return stream
}

// Placeable returns the placed feature with an id, or else the feature.
func Placeable(among codec.Resolver, text string) (codec.Definition, error) {
	id, err := resource.ParseFull(text)
	if err != nil {
		return nil, err
	}
	if among.Exists(datapack.PlacedFeatures, id) != nil && among.Exists(datapack.Features, id) == nil {
		return among.Definition(feature.Features, id)
	}
	return among.Definition(placement.PlacedFeatures, id)
}

// Place runs a feature or a placed feature once. An error that stops it is the
// run's; the error returned is one that kept it from starting.
func (w *World) Place(ctx context.Context, what codec.Definition, options PlaceOptions) (*Run, error) {
	if err := checkPlaceable(what); err != nil {
		return nil, err
	}
	if options.Placer != nil || !w.crossChecks(what) { // a placer keeps what its last run left
		return w.place(ctx, what, options)
	}
	return w.crossCheck(ctx, options.RunOptions, options.Stream, options.LevelStream, func(w *World, run RunOptions, stream, level *random.Stream) (*Run, error) {
		options.RunOptions, options.Stream, options.LevelStream = run, stream, level
		return w.place(ctx, what, options)
	})
}

func (w *World) place(ctx context.Context, what codec.Definition, options PlaceOptions) (*Run, error) {
	feature, isFeature := what.(placement.Feature)
	placed, _ := what.(*placement.Placed)
	run := &Run{What: what}
	regionOptions, err := w.start(run, options.RunOptions, !options.Untraced)
	if err != nil {
		return nil, err
	}
	defer w.finish(ctx, "place", run)
	w.locate(run, placed, options)

	regionOptions.LevelRand = options.LevelStream
	region := world.NewRegion(ctx, w.blocks, run.Root.Chunk, run.Stream, regionOptions)
	c := placement.NewContext(region, w.biomeFilter(placed, options.Filter))
	c.Report(world.Event{
		Kind: world.OnRoot, Def: what, Pos: run.Root.Chunk.Corner(c.Dimension().MinY), Step: run.Root.Step, Index: run.Root.Index,
	})
	switch placer := cmp.Or(options.Placer, new(placement.Placer)); {
	case isFeature:
		run.Placed = c.PlaceFeature(feature, run.Origin)
	case options.Filter == FilterNested:
		run.Placed = placer.Place(c, placed, run.Origin)
	default:
		run.Placed = placer.PlaceWithBiomeCheck(c, placed, run.Origin)
	}
	run.Err = c.Close()
	return run, nil
}

// locate settles a run's origin, chunk, step, index and stream.
func (w *World) locate(run *Run, placed *placement.Placed, options PlaceOptions) {
	var root trace.Root
	if options.Chunk != nil {
		root.Chunk = *options.Chunk
	} else if options.At != nil {
		root.Chunk = options.At.Chunk()
	}
	slot := w.slotOf(placed)
	root.Step, root.Index = int32(slot.Step), int32(slot.Index)
	root.Step, root.Index = *cmp.Or(options.Step, &root.Step), *cmp.Or(options.Index, &root.Index)

	run.Root, run.Chunks = root, []geom.ChunkPos{root.Chunk}
	run.Origin = *cmp.Or(options.At, new(root.Chunk.Corner(w.blocks.Dimension().MinY)))
	if run.Stream = options.Stream; run.Stream == nil {
		run.Stream = DecorationStream(w.blocks.Seed(), root.Chunk, root.Step, root.Index)
	}
}

func (w *World) biomeFilter(placed *placement.Placed, filter BiomeFilter) placement.Biomes {
	switch {
	case filter == FilterOff || placed == nil:
		return nil
	case filter != FilterAuto:
		return w.registry
	}
	return &lenientFilter{w.registry, sync.OnceValue(func() *placement.Placed { return listedForm(w.registry, placed) })}
}

// lenientFilter is FilterAuto.
type lenientFilter struct {
	registry *datapack.Registry
	listed   func() *placement.Placed
}

func (f *lenientFilter) Lists(b world.Biome, placed *placement.Placed) bool {
	if f.registry.Lists(b, placed) {
		return true
	}
	listed := f.listed()
	return listed == nil || f.registry.Lists(b, listed)
}

// listedForm returns what the biomes list in place of placed: its original,
// itself, or nil if no biome lists either.
func listedForm(registry *datapack.Registry, placed *placement.Placed) *placement.Placed {
	if _, listed := registry.Home(placed.Origin(), ""); listed {
		if original, err := registry.Placed(placed.Origin()); err == nil {
			return original
		}
	}
	if slices.ContainsFunc(registry.IDs(datapack.Biomes), func(id string) bool { return registry.Lists(world.BiomeNamed(id), placed) }) {
		return placed
	}
	return nil
}
