package workspace

import (
	"context"

	"hzsh/runtime/trace"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// PlaceOptions say where and how to place. What they leave out has a default.
type PlaceOptions struct {
	RunOptions
	At          *geom.Pos      // the origin; by default the chunk's corner at the lowest y
	Chunk       *geom.ChunkPos // the centre of the write zone, and part of the seed; by default At's
	Step, Index *int32         // by default the feature's real ones, or 0
	Filter      BiomeFilter
	Placer      *placement.Placer // by default a fresh one
}

// Place runs a feature or a placed feature once. Its errors are those of Do.
func (w *World) Place(ctx context.Context, what codec.Definition, options PlaceOptions) (*Run, error) {
	if err := decorate.CheckRunnable(what); err != nil {
		return nil, err
	}
	p := placing{Start: decorate.Start{What: what, Slot: w.SlotOf(what), Nested: options.Filter == FilterNested}}
	if options.Step != nil {
		p.Step = int(*options.Step)
	}
	if options.Index != nil {
		p.Index = int(*options.Index)
	}
	if options.Chunk != nil {
		p.chunk = *options.Chunk
	} else if options.At != nil {
		p.chunk = options.At.Chunk()
	}
	p.Origin = p.chunk.Corner(w.blocks.Dimension().MinY)
	if options.At != nil {
		p.Origin = *options.At
	}
	p.biomes = w.Biomes(options.Filter)
	p.placer = options.Placer

	once := func() bool { return options.Placer != nil || HoldsFunction(what) }
	return w.Do(ctx, Job{Verb: "place", Once: once, Work: p.work}, options.RunOptions)
}

// SlotOf returns the step and index that a placed feature has in w's dimension.
// A changed copy has those of its original. On generated terrain, one that no biome lists
// comes last among the ores or the plants, as if all did. Anything else has zeros.
func (w *World) SlotOf(what codec.Definition) decorate.Slot {
	placed, isPlaced := what.(*placement.Placed)
	if !isPlaced {
		return decorate.Slot{}
	}
	dimension := w.blocks.Dimension().Name
	if placed.Origin() != "" {
		if home, listed := w.registry.Home(placed.Origin(), dimension); listed {
			return home.Slot
		}
	}
	if w.Terrain() == nil {
		return decorate.Slot{}
	}
	slot := decorate.Slot{Step: biome.VegetalDecoration}
	if placement.TraitsOfFeature(placed.Feature).Buried {
		slot.Step = biome.UndergroundOres
	}
	if order, err := w.registry.Order(dimension); err == nil && slot.Step < len(order.Steps()) {
		slot.Index = len(order.Steps()[slot.Step])
	}
	return slot
}

// A placing is the job of one Place.
type placing struct {
	decorate.Start
	chunk  geom.ChunkPos
	biomes placement.Biomes
	placer *placement.Placer // nil for a fresh one
}

func (p *placing) work(ctx context.Context, w *World, run *Run, options RunOptions, region world.Options) {
	run.What = p.What
	run.Origin = p.Origin
	run.Root = trace.Root{Chunk: p.chunk, Step: int32(p.Step), Index: int32(p.Index)}
	run.Chunks = []geom.ChunkPos{p.chunk}
	run.Stream = options.Stream
	if run.Stream == nil {
		run.Stream = p.Stream(w.blocks.Seed(), p.chunk)
	}
	placer := p.placer
	if placer == nil {
		placer = new(placement.Placer)
	}
	region.LevelRand = options.LevelStream
	c := placement.NewContext(world.NewRegion(ctx, w.blocks, p.chunk, run.Stream, region), p.biomes)
	run.Placed = p.Run(c, placer)
	run.Err = c.Close()
}
