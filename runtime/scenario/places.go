package scenario

import (
	"cmp"
	"context"
	"math"
	"slices"

	"hzsh/runtime/survey"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/world"
)

// This file is the chunks and the origins to try in one world.

// chunksToTry numbers the chunks of a world, from 0. They are all the given one, if
// there is one. Otherwise they go outward from the origin; in a save, they are
// those that are ready, over and over.
func chunksToTry(ctx context.Context, w *world.World, given *geom.ChunkPos) func(int) geom.ChunkPos {
	if given != nil {
		return func(int) geom.ChunkPos { return *given }
	}
	save, isSave := w.Source().(*anvil.Save)
	if !isSave {
		return spiral
	}
	saved := slices.Collect(save.Chunks())
	if len(saved) == 0 { // a world file's save may be gone
		saved = w.Changed()
	}
	distance := func(c geom.ChunkPos) int64 { return int64(c.X)*int64(c.X) + int64(c.Z)*int64(c.Z) }
	slices.SortStableFunc(saved, func(a, b geom.ChunkPos) int { return cmp.Compare(distance(a), distance(b)) })

	unread := firstFew(saved, 256) // reading a chunk is slow
	var ready []geom.ChunkPos
	return func(i int) geom.ChunkPos {
		for len(ready) <= i && len(unread) > 0 {
			if survey.Ready(ctx, w, unread[0]) {
				ready = append(ready, unread[0])
			}
			unread = unread[1:]
		}
		switch {
		case len(ready) > 0:
			return ready[i%len(ready)]
		case len(saved) > 0:
			return saved[0]
		}
		return geom.ChunkPos{}
	}
}

// spiral returns chunk number i of those that wind outward from (0, 0).
func spiral(i int) geom.ChunkPos {
	if i == 0 {
		return geom.ChunkPos{}
	}
	// Ring r has 8r chunks in four sides, and (2r - 1)² chunks lie inside it.
	ring := (jmath.Floor(math.Sqrt(float64(i))) + 1) / 2
	along := int32(i) - (2*ring-1)*(2*ring-1)
	c := geom.ChunkPos{X: ring, Z: along%(2*ring) + 1 - ring}
	for range along / (2 * ring) {
		c = geom.ChunkPos{X: -c.Z, Z: c.X} // a quarter turn
	}
	return c
}

// likelySpots returns the places in a chunk's middle column where a feature might
// start, likeliest first: on floors, under ceilings, on water and deep in rock.
// There is always one.
func likelySpots(ctx context.Context, c *candidate, chunk geom.ChunkPos, buried bool) []geom.Pos {
	d, preset := c.world.Blocks().Dimension(), c.spec.Preset
	top := chunk.Corner(d.MaxY()).Offset(8, 0, 8)
	inRock := top.AtY(d.MinY + min(max(d.SeaLevel-d.MinY, 32), d.Height)/3)
	blocks, err := c.world.Blocks().Chunk(ctx, chunk)
	if err != nil {
		return []geom.Pos{inRock} // the trial meets the same error
	}
	skipsWater := preset == "hills" // there, a pond is not what a feature came for
	var floors, ceilings, waters []geom.Pos
	for p := top; p.Y > d.MinY; p.Y-- {
		here, below := blocks.Block(p), blocks.Block(p.Down(1))
		switch {
		case here.Solid() && !below.Solid():
			ceilings = append(ceilings, p.Down(1))
		case !here.Solid() && below.Solid() && !(skipsWater && here.Liquid()):
			floors = append(floors, p)
		case here.IsAir() && below.Liquid() && !skipsWater:
			waters = append(waters, p)
		}
	}
	hasRoof := preset == "caves" || preset == "nether" || d.Name == datapack.Nether && len(ceilings) > 0
	if hasRoof && len(floors) > 0 {
		floors = floors[1:] // the top of the roof
	}
	spots := slices.Concat(firstFew(floors, 2), firstFew(ceilings, 2), firstFew(waters, 1))
	if buried {
		return slices.Insert(spots, 0, inRock)
	}
	if len(spots) == 0 && preset != "stone" {
		inTheOpen := min(max(d.SeaLevel, d.MinY+d.Height/4), d.MaxY())
		return []geom.Pos{top.AtY(inTheOpen)}
	}
	return append(spots, inRock)
}

func firstFew[T any](all []T, most int) []T { return all[:min(len(all), most)] }
