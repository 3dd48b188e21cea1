package scene

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/block"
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

// rock reports whether s is something that cannot be seen through or past.
func rock(s block.State) bool { return s.SolidRender() }

// A groundFinder finds where the ground of a world lies.
type groundFinder struct {
	ctx    context.Context
	world  *world.World
	levels map[[2]int32]int32
	err    error
}

func newGroundFinder(ctx context.Context, w *world.World) *groundFinder {
	return &groundFinder{ctx: ctx, world: w, levels: map[[2]int32]int32{}}
}

// highest returns the y of the highest block of p's column that is wanted, or the lowest y.
func (s *groundFinder) highest(p geom.Pos, wanted func(block.State) bool) int32 {
	d := s.world.Dimension()
	chunk, err := s.world.Chunk(s.ctx, p.Chunk())
	if s.err = cmp.Or(s.err, err); err != nil {
		return d.MinY
	}
	top, _ := s.world.Height(s.ctx, world.WorldSurface, p.X, p.Z) // fails only as Chunk does
	p.Y = max(top, d.MinY)
	for p.Y > d.MinY && !wanted(chunk.Block(p)) {
		p.Y--
	}
	return p.Y
}

// ground returns the y of the highest rock in p's column.
func (s *groundFinder) ground(p geom.Pos) int32 {
	column := [2]int32{p.X, p.Z}
	y, known := s.levels[column]
	if !known {
		y = s.highest(p, rock)
		s.levels[column] = y
	}
	return y
}

// relief returns the lowest ground under a box, and the highest block of any kind.
func (s *groundFinder) relief(box geom.Box) (low, high int32) {
	low, high = s.world.Dimension().MaxY(), s.world.Dimension().MinY
	box.Max.Y = box.Min.Y
	for p := range box.All() {
		if _, err := s.world.Chunk(s.ctx, p.Chunk()); errors.Is(err, anvil.ErrNotSaved) {
			continue
		}
		if s.err != nil {
			break
		}
		low = min(low, s.ground(p))
		high = max(high, s.highest(p, func(s block.State) bool { return !s.IsAir() }))
	}
	return min(low, high), high
}

// surface returns box with the heights that show the lie of the land.
func (s *groundFinder) surface(box geom.Box) geom.Box {
	low, high := s.relief(box)
	box.Min.Y, box.Max.Y = low-soilDepth, high
	return box
}

// An extent is the box around some positions, and their number.
type extent struct {
	box   geom.Box
	count int
}

func (e *extent) add(p geom.Pos) {
	if e.count++; e.count == 1 {
		e.box = geom.Between(p, p)
	}
	e.box = e.box.Including(p)
}

// Bounds returns the box around some changes, of which there must be one.
func Bounds(changes []world.Change) geom.Box {
	var all extent
	for _, c := range changes {
		all.add(c.Pos)
	}
	return all.box
}

// Around returns the frame of the land about a chunk.
func Around(ctx context.Context, w *world.World, chunk geom.ChunkPos) (Frame, error) {
	s := newGroundFinder(ctx, w)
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

// A census sorts changes by where they lie. Each is in one of the first three.
type census struct {
	outdoors, inCaves, buried extent
	hollowed                  int     // of the buried, those that are rock no more
	caveLevels                []int32 // the y of each that is in a cave
}

// storeyHeight is the most levels of cave that are drawn at once. More would hide each other.
const storeyHeight = 32

// storey returns the frame of those levels of a box in which caves changed most.
func (c census) storey(box geom.Box) Frame {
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
	box.Min.Y, box.Max.Y = busiest[0]-soilDepth, busiest[len(busiest)-1]+1
	return Frame{box, Floors, len(busiest) < len(levels)}
}

func (s *groundFinder) census(changes []world.Change) (c census) {
	for _, change := range changes {
		switch {
		case change.Pos.Y >= s.ground(change.Pos):
			c.outdoors.add(change.Pos)
		case !rock(change.Before):
			c.inCaves.add(change.Pos)
			c.caveLevels = append(c.caveLevels, change.Pos.Y)
		default:
			c.buried.add(change.Pos)
			if !rock(change.After) {
				c.hollowed++
			}
		}
	}
	return c
}

// Choose returns the frame that shows some or all of a run's changes best.
func Choose(ctx context.Context, run *workspace.Run, changes []world.Change) (Frame, error) {
	s := newGroundFinder(ctx, run.Before)
	var f Frame
	switch {
	case run.What == nil:
		f = s.decoration(run, changes)
	case len(changes) == 0:
		f.Box = s.surface(footprint(run.Chunks))
	default:
		f = s.placement(changes)
	}
	f.Box = Trimmed(f.Box)
	return f, s.err
}

func (s *groundFinder) placement(changes []world.Change) Frame {
	c, box := s.census(changes), Bounds(changes)
	switch total := len(changes); {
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

func (s *groundFinder) decoration(run *workspace.Run, changes []world.Change) Frame {
	c, box := s.census(changes), Trimmed(footprint(run.Chunks))
	// A cave biome that fills the world decorates its surface too, but its caves are the point.
	const crowded = 64 // changes in the caves of a chunk
	caveBiome := c.inCaves.count >= crowded*len(run.Chunks) && c.inCaves.count*2 >= c.outdoors.count
	mostlyOutdoors := !caveBiome && c.outdoors.count*4 >= c.inCaves.count && c.outdoors.count > 0
	// Real land has busy caves under it nearly everywhere, but it is the land that a player knows.
	landscape := run.Whole && s.world.Dimension().Sky && isReal(s.world)
	switch {
	case landscape || mostlyOutdoors || len(changes) == 0:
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
			box.Min, box.Max = box.Min.With(axis, low), box.Max.With(axis, low+MaxWidth-1)
		}
	}
	size := box.Size()
	box.Min.Y = max(box.Min.Y, box.Max.Y-MaxVolume/(size.X*size.Z)+1)
	return box
}

// Largest returns the biggest group of changes that touch, if only at a corner,
// and the number of groups.
func Largest(changes []world.Change) (largest []world.Change, groups int) {
	left := make(map[geom.Pos]world.Change, len(changes))
	for _, c := range changes {
		left[c.Pos] = c
	}
	for _, first := range changes {
		if _, free := left[first.Pos]; !free {
			continue
		}
		delete(left, first.Pos)
		group := []world.Change{first}
		for i := 0; i < len(group); i++ {
			for p := range geom.Between(group[i].Pos, group[i].Pos).Grow(1, 1, 1).All() {
				if c, free := left[p]; free {
					delete(left, p)
					group = append(group, c)
				}
			}
		}
		if groups++; len(group) > len(largest) {
			largest = group
		}
	}
	return largest, groups
}
