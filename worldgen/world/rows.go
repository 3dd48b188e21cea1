package world

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// InView reports whether reading any block of a box would go unnoticed: nobody
// watches reads, and it lies in the world, in chunks of the write zone that are
// at hand. A feature may then read it in any order, or with Rows.
func (r *Region) InView(box geom.Box) bool {
	d := &r.world.dimension
	if r.Watching(OnRead) || !r.inZone(box.Min) || !r.inZone(box.Max) || d.Outside(box.Min.Y) || d.Outside(box.Max.Y) {
		return false
	}
	for x := box.Min.X >> 4; x <= box.Max.X>>4; x++ {
		for z := box.Min.Z >> 4; z <= box.Max.Z>>4; z++ {
			if r.atHand(geom.ChunkPos{X: x, Z: z}.Corner(0)) == nil {
				return false
			}
		}
	}
	return box.Min.X <= box.Max.X && box.Min.Y <= box.Max.Y && box.Min.Z <= box.Max.Z
}

// Rows visits what Block would find in a box that is InView, as runs of blocks
// that go east from a position. They come in no set order, and must not be
// changed or kept.
func (r *Region) Rows(box geom.Box, visit func(start geom.Pos, row []block.State)) {
	first, last := box.Min.Chunk(), box.Max.Chunk()
	for x := first.X; x <= last.X; x++ {
		for z := first.Z; z <= last.Z; z++ {
			corner := geom.ChunkPos{X: x, Z: z}.Corner(0)
			r.chunk(corner).rows(geom.Box{
				Min: geom.Pos{X: max(box.Min.X, corner.X), Y: box.Min.Y, Z: max(box.Min.Z, corner.Z)},
				Max: geom.Pos{X: min(box.Max.X, corner.X+15), Y: box.Max.Y, Z: min(box.Max.Z, corner.Z+15)},
			}, visit)
		}
	}
}

// Pass returns how many blocks pass a test, from the one at p on up (step 1) or down
// (step -1), and at most limit. It reads each of them, and then the one that fails.
// Unless reads are watched, it tests only the first of several that are the same.
func (r *Region) Pass(p geom.Pos, step, limit int32, passes func(block.State) bool) int32 {
	n := int32(0)
	for n < limit && passes(r.Block(p)) {
		same := r.stretch(p, step, limit-n)
		p.Y, n = p.Y+same*step, n+same
	}
	return n
}

// stretch returns how many blocks from p on are plainly the same: at least 1, and at most limit.
func (r *Region) stretch(p geom.Pos, step, limit int32) int32 {
	s := r.unwatchedSection(p)
	if s == nil {
		return 1
	}
	if step > 0 {
		limit = min(limit, 16-p.Y&15)
	} else {
		limit = min(limit, 1+p.Y&15)
	}
	if s.occupied == 0 {
		return limit
	}
	n, at := int32(1), p.IndexInSection()
	for first := s.blocks[at]; n < limit && s.blocks[(at+n*step<<8)&(SectionVolume-1)] == first; {
		n++
	}
	return n
}

// RawAirBeside reports whether RawBlock finds air on any side of p. It looks in the
// order of geom.Directions, and stops at the first.
func (r *Region) RawAirBeside(p geom.Pos) bool {
	inner := func(coordinate int32) bool { return uint32(coordinate&15-1) < 14 }
	if s := r.unwatchedSection(p); s != nil && inner(p.X) && inner(p.Y) && inner(p.Z) {
		air := func(step int32) bool { return s.blocks[(p.IndexInSection()+step)&(SectionVolume-1)].IsAir() }
		return air(-256) || air(256) || air(-16) || air(16) || air(-1) || air(1)
	}
	for _, d := range geom.Directions {
		if r.RawBlock(p.Side(d)).IsAir() {
			return true
		}
	}
	return false
}

// rows is Region.Rows for a box within c.
func (c *Chunk) rows(box geom.Box, visit func(geom.Pos, []block.State)) {
	size := box.Size()
	for y := range size.Y {
		start := box.Min.Up(y)
		s := c.sections[c.sectionIndex(start.Y)]
		if s.occupied == 0 {
			s = emptySection
		}
		for z, at := int32(0), start.IndexInSection(); z < size.Z; z, at = z+1, at+16 {
			visit(start.Offset(0, 0, z), s.blocks[at:at+size.X])
		}
	}
}
