// Package settle does what the game does when a finished chunk first ticks, as
// far as that changes which blocks a player finds.
//
// Features are placed in the dark, and some mark cells to be looked at again.
// Each marked block now takes a shape update from its six neighbours, under
// real light: a mushroom in the sun vanishes, and so does a plant whose soil
// became a lake. Then the leaves that have a tick work out their distance from
// a log. Fluids do not flow, no bubble column forms, and no other tick is run.
package settle

import (
	"cmp"
	"context"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/shape"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// Chunks settles some chunks of w, by x and then z, and reports each change.
func Chunks(ctx context.Context, w *world.World, chunks []geom.ChunkPos, report func(world.Change)) error {
	chunks = slices.Compact(slices.SortedFunc(slices.Values(chunks), geom.ChunkPos.Compare))
	return settler{ctx, w, report}.settle(chunks, nil)
}

// Since settles what has been done to w since an earlier fork of it was made.
// The marks and ticks that w had by then, such as a save's own, stay as they are.
func Since(ctx context.Context, w, earlier *world.World, report func(world.Change)) error {
	return settler{ctx, w, report}.settle(w.ChangedSince(earlier), earlier)
}

// Cells gives their shape updates to the marked cells of one chunk, which are
// listed in the order of their marking. It reads only the 3 by 3 chunks around.
func Cells(ctx context.Context, w *world.World, chunk geom.ChunkPos, marked []geom.Pos, report func(world.Change)) error {
	_, err := settler{ctx, w, report}.update(chunk, marked)
	return err
}

// Fragile reports whether settling may turn s into another block.
func Fragile(s block.State) bool { return shape.Fragile(s) }

type settler struct {
	ctx    context.Context
	world  *world.World
	report func(world.Change)
}

// settle takes sorted chunks. The earlier world may be nil.
func (s settler) settle(chunks []geom.ChunkPos, earlier *world.World) error {
	due := map[geom.ChunkPos][]geom.Pos{}
	for _, pos := range chunks {
		c, err := s.world.EditChunk(s.ctx, pos)
		if err := cmp.Or(err, context.Cause(s.ctx)); err != nil {
			return err
		}
		var before *world.Chunk
		if earlier != nil {
			before, _ = earlier.Chunk(s.ctx, pos) // what it lacks is all new
		}
		waiting, err := s.update(pos, c.TakeMarks(before))
		if err != nil {
			return err
		}
		for _, p := range waiting {
			c.AddMark(p)
		}
		due[pos] = c.TakeTicks(block.FamilyLeaves, before)
	}
	return s.tickLeaves(chunks, due)
}

// open returns a region in which to settle a chunk. What the game draws there
// comes from no seed, so any stream will do.
func (s settler) open(chunk geom.ChunkPos) *world.Region {
	return world.NewRegion(s.ctx, s.world, chunk, random.NewLegacy(0), world.Options{Lit: true, Reach: 1})
}

// update returns the cells that must wait, because a chunk beside them is missing.
func (s settler) update(chunk geom.ChunkPos, marked []geom.Pos) (waiting []geom.Pos, err error) {
	if len(marked) == 0 {
		return nil, nil
	}
	r := s.open(chunk)
	bySection := func(a, b geom.Pos) int { return cmp.Compare(a.Y>>4, b.Y>>4) }
	for _, p := range slices.SortedStableFunc(slices.Values(marked), bySection) {
		r.RenewBudget()
		switch before := r.Block(p); {
		case before.IsAir(), before.Family() == block.FamilyLiquid:
		case !s.surrounded(p):
			waiting = append(waiting, p)
		default:
			after := shape.FromNeighbours(r, before, p)
			if after != before && r.Set(p, after, world.Unseen|world.KnownShape) {
				s.report(world.Change{Pos: p, Before: before, After: after})
			}
		}
	}
	return waiting, r.Close()
}

// surrounded reports whether the world has the chunks of all p's neighbours.
// Only a save, or a world with a list of resident chunks, may lack one.
func (s settler) surrounded(p geom.Pos) bool {
	if x, z := p.X&15, p.Z&15; 0 < x && x < 15 && 0 < z && z < 15 {
		return true
	}
	for _, d := range geom.Horizontals {
		if beside := p.Side(d).Chunk(); beside != p.Chunk() {
			if _, err := s.world.Chunk(s.ctx, beside); err != nil {
				return false
			}
		}
	}
	return true
}
