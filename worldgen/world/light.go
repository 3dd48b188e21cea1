package world

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// A world stores no light. Only a few plants ask about it, and only whether it
// reaches some level, so each question is answered by a search: outward from
// the cell, backward along the ways that light could come, and no further than
// the brightest source could shine.

// lightReaches reports whether sky light or block light at p is at least level.
func (r *Region) lightReaches(p geom.Pos, level int32) bool {
	if level <= 0 {
		return true
	}
	// A cell's need is the light that it must have for p to get enough.
	needs := map[geom.Pos]int32{p: level}
	var waiting [block.MaxLight + 1][]geom.Pos // by need
	waiting[level] = []geom.Pos{p}
	for need := level; need <= block.MaxLight; need++ {
		for _, at := range waiting[need] {
			if needs[at] < need {
				continue // a shorter way led here
			}
			s := r.Peek(at)
			if s.Emission() >= need || r.world.dimension.Sky && r.seesSky(at) {
				return true
			}
			more := need + max(s.Opacity(), 1)
			if more > block.MaxLight {
				continue
			}
			for _, d := range geom.Directions {
				from := at.Side(d)
				if known, seen := needs[from]; (!seen || more < known) && lightCrosses(s, d, r.Peek(from)) {
					needs[from] = more
					waiting[more] = append(waiting[more], from)
				}
			}
		}
	}
	return false
}

// lightCrosses reports whether light can pass between s and its neighbour toward d.
func lightCrosses(s block.State, d geom.Direction, neighbour block.State) bool {
	return !s.ShutsOutLight(d) && !neighbour.ShutsOutLight(d.Opposite())
}

// seesSky reports whether the sky's full light falls into p.
func (r *Region) seesSky(p geom.Pos) bool {
	c, err := r.load(p.Chunk())
	if err != nil {
		return false
	}
	for s, top := c.Block(p), c.top(); p.Y <= top; p.Y++ {
		above := c.Block(p.Up(1))
		if s.Opacity() > 0 || !lightCrosses(s, geom.Up, above) {
			return false
		}
		s = above
	}
	return true
}
