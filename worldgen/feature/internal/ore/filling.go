package ore

import (
	"math/bits"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A filling turns the cells of one vein to ore.
type filling struct {
	*deposit
	context       *placement.Context
	corner        geom.Pos
	tried, placed bool
	last          [maxHeight]choice // by level
}

// A choice is what the targets made of a block. Rules see only the block and
// its y, so a choice that took no draw holds for the rest of its level.
type choice struct {
	found, ore block.State // the same if no target matches
	known      bool
}

func (f *filling) try(rows []row) {
	for _, r := range rows {
		f.tried = true
		start, last := f.corner.Offset(int32(r.x), int32(r.y), 0), &f.last[r.y]
		for cells := r.z; ; cells &= cells - 1 {
			if last.known {
				cells = f.context.SwapRaw(start, cells, last.found, last.ore)
			}
			if cells == 0 {
				break
			}
			f.replace(start.Offset(0, 0, int32(bits.TrailingZeros32(cells))), last)
		}
	}
}

// replace tries one cell the long way, and keeps the choice if it will hold.
func (f *filling) replace(p geom.Pos, last *choice) {
	c := f.context
	if !c.CanWrite(p, block.Air) {
		return
	}
	found, draws := c.RawBlock(p), c.Rand.Draws()
	if last.known && last.found == found {
		if last.ore != found {
			c.SetRaw(p, last.ore)
		}
		return
	}
	ore, matches := f.choose(c, found, p, (*world.Region).RawBlock)
	if matches {
		c.SetRaw(p, ore)
		f.placed = true
	}
	holds := c.Rand.Draws() == draws && f.Discard < 1 // a chance of 1 looks for air without a draw
	if holds && matches == (ore != found) && !c.Watching(world.OnBeginTest|world.OnEndTest|world.OnNote) {
		*last = choice{found, ore, true}
	}
}
