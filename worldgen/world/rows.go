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

// Stretch returns how many blocks, from the one at p on up (step 1) or down
// (step -1), are plainly the same: at least 1, and at most limit. A search that
// has read p may pass over them all. While reads are watched it is always 1.
func (r *Region) Stretch(p geom.Pos, step, limit int32) int32 {
	c := r.atHand(p)
	if c == nil || r.Watching(OnRead) || r.world.dimension.Outside(p.Y) {
		return 1
	}
	if step > 0 {
		limit = min(limit, 16-p.Y&15)
	} else {
		limit = min(limit, 1+p.Y&15)
	}
	s, at := &c.sections[c.sectionIndex(p.Y)], indexInSection(p)
	if s.occupied == 0 {
		return limit
	}
	n := int32(1)
	for first := s.blocks[at]; n < limit && s.blocks[(at+n*step<<8)&(SectionVolume-1)] == first; {
		n++
	}
	return n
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
		for z, at := int32(0), indexInSection(start); z < size.Z; z, at = z+1, at+16 {
			visit(start.Offset(0, 0, z), s.blocks[at:at+size.X])
		}
	}
}
