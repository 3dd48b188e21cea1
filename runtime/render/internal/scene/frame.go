package scene

import (
	"context"
	"slices"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Style says which blocks of a box are drawn.
type Style uint8

// The styles.
const (
	Whole  Style = iota // all of them
	Floors              // what stands in caves, and their floors, without walls or roofs
	Alone               // only what changed
	Opened              // only what changed, less the corner nearest the eye
)

// A Frame is a box, and the style that suits what is in it.
type Frame struct {
	Box   geom.Box
	Style Style
	// Partial is set if caves above or below the box changed too.
	Partial bool
}

const (
	margin    = 2 // blocks of terrain beside a feature
	soilDepth = 2 // and below the lowest ground
)

// Around returns the frame of the land about a chunk.
func Around(ctx context.Context, w *world.World, chunk geom.ChunkPos) (Frame, error) {
	s := groundFinder{ctx: ctx, world: w}
	box := s.surface(footprint([]geom.ChunkPos{chunk}).Grow(16, 0, 16))
	return Frame{Box: box}, s.err
}

// footprint returns a flat box that covers the chunks.
func footprint(chunks []geom.ChunkPos) geom.Box {
	var e extent
	for _, c := range chunks {
		e.add(c.Corner(0))
		e.add(c.Corner(0).Offset(15, 0, 15))
	}
	return e.box
}

// storeyHeight is the most levels of cave that are drawn at once. More would hide each other.
const storeyHeight = 32

// storey returns the frame of those levels of a box in which caves changed most.
func (c *census) storey(box geom.Box) Frame {
	levels := slices.Sorted(slices.Values(c.caveLevels))
	var busiest []int32
	for first, last := 0, 0; last < len(levels); last++ {
		for levels[last]-levels[first] >= storeyHeight {
			first++
		}
		if last-first >= len(busiest) {
			busiest = levels[first : last+1]
		}
	}
	// Among many changes, a few under a gap hang from the roof of the cave below.
	const many, gap = 256, 4
	for i := len(busiest) / 3; i > 0 && len(busiest) >= many; i-- {
		if busiest[i]-busiest[i-1] > gap {
			busiest = busiest[i:]
			break
		}
	}
	box.Min.Y = busiest[0] - soilDepth
	box.Max.Y = busiest[len(busiest)-1] + 1
	return Frame{box, Floors, len(busiest) < len(levels)}
}

// Choose returns the frame that shows some or all of a run's changes best.
func Choose(ctx context.Context, run *workspace.Run, changes *Changes) (Frame, error) {
	s := groundFinder{ctx: ctx, world: run.Before}
	var f Frame
	switch {
	case run.What == nil:
		f = s.decoration(run, changes)
	case changes.Count() == 0:
		f.Box = s.surface(footprint(run.Chunks))
	default:
		f = s.placement(changes)
	}
	f.Box = Trimmed(f.Box)
	return f, s.err
}

func (s *groundFinder) placement(c *Changes) Frame {
	box := c.Bounds()
	switch total := c.Count(); {
	case c.outdoors.count*8 >= total:
		box = box.Grow(margin, 0, margin)
		// Take in the slopes around, but not a cliff, a deep sea or the void.
		low, high := s.relief(box)
		if low >= box.Min.Y-16 {
			box.Min.Y = min(box.Min.Y, low-soilDepth)
		}
		if high <= box.Max.Y+4 {
			box.Max.Y = max(box.Max.Y, high)
		}
		return Frame{Box: box}
	case c.inCaves.count*8 >= total && c.hollowed < c.inCaves.count:
		return c.storey(box.Grow(margin, 0, margin))
	case c.hollowed*8 >= total && total > 27:
		return Frame{Box: box, Style: Opened}
	}
	return Frame{Box: box, Style: Alone}
}

func (s *groundFinder) decoration(run *workspace.Run, c *Changes) Frame {
	box := Trimmed(footprint(run.Chunks))
	// A cave biome that fills the world decorates its surface too, but its caves are the point.
	const crowded = 64 // changes in the caves of a chunk
	caveBiome := c.inCaves.count >= crowded*len(run.Chunks) && c.inCaves.count*2 >= c.outdoors.count
	mostlyOutdoors := !caveBiome && c.outdoors.count*4 >= c.inCaves.count && c.outdoors.count > 0
	// Real land has busy caves under it nearly everywhere, but it is the land that a player knows.
	landscape := run.Whole && s.world.Dimension().Sky && isReal(s.world)
	switch {
	case run.InCaves && c.inCaves.count > 0:
		return c.storey(box)
	case landscape || mostlyOutdoors || c.Count() == 0:
		box = s.surface(box)
		if c.outdoors.count > 0 {
			box.Max.Y = max(box.Max.Y, c.outdoors.box.Max.Y)
		}
		return Frame{Box: box}
	case c.inCaves.count > 0:
		return c.storey(box)
	}
	return Frame{Box: c.buried.box, Style: Alone}
}

// isReal reports whether a world has the game's own terrain.
func isReal(w *world.World) bool {
	kind := w.Source().Recipe().Kind
	return kind == generator.RecipeKind || kind == anvil.RecipeKind
}

// Trimmed returns as much of the middle of a box as a picture holds.
func Trimmed(box geom.Box) geom.Box {
	for _, axis := range []geom.Axis{geom.X, geom.Z} {
		low, high := box.Min.Along(axis), box.Max.Along(axis)
		if excess := int64(high) - int64(low) + 1 - MaxWidth; excess > 0 {
			low += int32(excess / 2)
			box.Min = box.Min.With(axis, low)
			box.Max = box.Max.With(axis, low+MaxWidth-1)
		}
	}
	size := box.Size()
	box.Min.Y = max(box.Min.Y, box.Max.Y-MaxVolume/(size.X*size.Z)+1)
	return box
}
