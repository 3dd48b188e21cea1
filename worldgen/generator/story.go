package generator

import (
	"context"
	"fmt"

	"hzsh/worldgen/block"
	"hzsh/worldgen/carver"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/material"
	"hzsh/worldgen/world"
)

// A Story is how the terrain came to have one block. It is taken down while the
// block's chunk is made, by the code that makes every chunk.
type Story struct {
	Pos   geom.Pos
	Biome world.Biome // as material rules and features see it, which may be that of a cell nearby

	// A stage is nil if Options.Until leaves it out. A superflat world has a
	// fill and nothing more, whatever Until is.
	Fill      *FillStory
	Materials *MaterialStory
	Carvers   *CarverStory
}

// A FillStory is why a block began as rock, fluid or air.
type FillStory struct {
	After block.State

	// Outside says that the block is beyond the heights of the noise settings, or
	// above the layers of a superflat world. The fields below are then zero.
	Outside bool
	// Layer is the block's layer in a superflat world, which has no density and no flooding.
	Layer *LayerStory

	Density  float32   // final_density, as the chunk sampled it
	Flooding *Flooding // nil where the density is above 0, and so made rock
}

// A LayerStory is one layer of a superflat world.
type LayerStory struct {
	Index int // from 0 at the bottom
	Block block.Block
	Late  bool // the terrain has air in its place; see PlacedLate
}

// A Flooding is the decision about a space that the density or a carver left open.
// Exactly one of its fields is set.
type Flooding struct {
	Sea     *FluidLevel // no aquifer had a say
	Aquifer *Aquifer    // the nearest one filled it, or left it dry
	Wall    *[2]Aquifer // it is rock that keeps these two apart; the nearer is first
}

// A FluidLevel is a fluid, and the first y above it.
type FluidLevel struct {
	Fluid block.State
	Level int32
}

// An Aquifer is the region of the caves that is nearest to one centre.
type Aquifer struct {
	Centre geom.Pos
	Dry    bool // it holds nothing at any height, and its FluidLevel is zero
	FluidLevel
}

// A MaterialStory is what the stage of materials did to a block.
type MaterialStory struct {
	After  block.State
	Events []material.Event // oldest first; none for air or fluid outside a pillar or an iceberg
}

// A CarverStory is what carvers did to a block.
type CarverStory struct {
	After block.State

	// Bared is set if the block was dirt that a carver uncovered. That comes before the Outcome.
	Bared *Bared

	Outcome  Outcome
	Starts   []carver.Start // of all the paths through the block, by chunk x and then z
	Flooding *Flooding      // nil if the outcome is Missed or Uncarvable
}

// Bared is the new material of dirt, after a carver cut through the grass over it.
type Bared struct {
	material.Event
	Starts     []carver.Start // of the paths through the block above
	UnderFluid bool           // which the carver left there
}

// An Outcome is how carving ended for a block.
type Outcome uint8

// The outcomes.
const (
	Missed     Outcome = iota // no path goes through it
	Carved                    // it became what the flooding gave
	Uncarvable                // it is in #minecraft:uncarvable
	Walled                    // it stayed, as a wall between two aquifers
)

// Story tells how the terrain came to have the block at a position, which must be
// within the world's heights. Each call makes the block's chunk anew.
func (t *Terrain) Story(ctx context.Context, pos geom.Pos) (Story, error) {
	if err := checkReach(pos.Chunk()); err != nil {
		return Story{}, err
	}
	if d := t.outline.Dimension; pos.Y < d.MinY || pos.Y > d.MaxY() {
		return Story{}, fmt.Errorf("y %d is outside the world, whose blocks go from y %d to %d", pos.Y, d.MinY, d.MaxY())
	}
	story, err := t.maker.story(ctx, pos)
	if err != nil {
		return Story{}, err
	}
	story.Biome, err = t.maker.biome(ctx, t.Zoom().Cell(pos))
	return story, err
}

func (m *flatMaker) story(_ context.Context, pos geom.Pos) (Story, error) {
	fill := &FillStory{After: m.only.RawBlock(pos)}
	above := m.dimension.MinY
	for i, layer := range m.layers {
		above += layer.Height
		if pos.Y < above {
			fill.Layer = &LayerStory{Index: i, Block: layer.Block, Late: fill.After != layer.Block.Default()}
			break
		}
	}
	fill.Outside = fill.Layer == nil
	return Story{Pos: pos, Fill: fill}, nil
}

func (m *noiseMaker) story(ctx context.Context, pos geom.Pos) (Story, error) {
	return withWorker(ctx, m, func(w *worker) Story { return w.watchBlock(pos) })
}
