package settle

import (
	"context"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

// furthest is the distance of a leaf that no log holds.
const furthest = 7

// tickLeaves runs the ticks that are due in each chunk, and those that they
// cause, until none is left. A chunk that is not among them keeps its ticks for later.
func (s settler) tickLeaves(chunks []geom.ChunkPos, due map[geom.ChunkPos][]geom.Pos) error {
	for busy := true; busy; {
		busy = false
		for _, chunk := range chunks {
			if len(due[chunk]) == 0 {
				continue
			}
			busy = true
			if err := s.tickChunk(chunk, due); err != nil {
				return err
			}
		}
	}
	return context.Cause(s.ctx)
}

// tickChunk reports only where each leaf ends up, and not the distances that it has on the way.
func (s settler) tickChunk(chunk geom.ChunkPos, due map[geom.ChunkPos][]geom.Pos) error {
	r, ticks := s.open(chunk), due[chunk]
	due[chunk] = nil
	var changes []world.Change
	seen := map[geom.Pos]bool{}
	for i := 0; i < len(ticks) && !r.Failed(); i++ {
		p := ticks[i]
		before := r.Block(p)
		if !s.tickLeaf(r, p, before) {
			continue
		}
		if !seen[p] {
			seen[p] = true
			changes = append(changes, world.Change{Pos: p, Before: before})
		}
		for _, d := range geom.Directions {
			next := p.Side(d)
			leaf := r.Block(next)
			switch {
			case leaf.Family() != block.FamilyLeaves:
			case next.Chunk() == chunk:
				ticks = append(ticks, next)
			default:
				postpone(r, next, leaf, due)
			}
		}
	}
	for _, c := range changes {
		c.After = r.Block(c.Pos)
		if c.After != c.Before {
			s.report(c)
		}
	}
	return r.Close()
}

// postpone passes a tick on to another chunk: for this settling if that is part of it, or else for a later one.
func postpone(r *world.Region, p geom.Pos, leaf block.State, due map[geom.ChunkPos][]geom.Pos) {
	if later, settling := due[p.Chunk()]; settling {
		due[p.Chunk()] = append(later, p)
	} else {
		r.ScheduleBlock(p, leaf.Block(), 1)
	}
}

// tickLeaf gives a leaf one more than the least distance around it, and reports
// whether that changed it.
func (s settler) tickLeaf(r *world.Region, p geom.Pos, before block.State) bool {
	if before.Family() != block.FamilyLeaves {
		return false // something has replaced it since
	}
	if !s.surrounded(p) {
		r.ScheduleBlock(p, before.Block(), 1)
		return false
	}
	distance := int32(furthest)
	for _, d := range geom.Directions {
		n := r.Block(p.Side(d))
		if r.Tags.Has(tag.PreventsNearbyLeafDecay, n) {
			distance = 1
			break
		}
		if n.Has(block.Distance) {
			distance = min(distance, n.Int(block.Distance)+1)
		}
	}
	after, _ := before.WithInt(block.Distance, distance)
	return after != before && r.SetRaw(p, after)
}
