// Package column finds the floor and the ceiling of the open space around a
// position.
package column

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// An End is the block that closes a gap from below or from above.
type End struct {
	Y     int32
	Found bool
}

// A Gap is an open stretch of one column.
type Gap struct{ Floor, Ceiling End }

// Closed reports whether g has both a floor and a ceiling.
func (g Gap) Closed() bool { return g.Floor.Found && g.Ceiling.Found }

// Height returns the number of blocks between the ends of a closed gap.
func (g Gap) Height() int32 { return g.Ceiling.Y - g.Floor.Y - 1 }

// Scan looks up and then down from p, through open blocks. The reach counts p
// itself. Where a search stops, the block is an end if it satisfies closes. Scan
// reports false if p is not open.
func Scan(r *world.Region, p geom.Pos, reach int32, open, closes func(block.State) bool) (Gap, bool) {
	if !open(r.Block(p)) {
		return Gap{}, false
	}
	search := func(step int32) End {
		at := p.Up(step * r.Pass(p, step, max(reach, 1)-1, open))
		return End{at.Y, closes(r.Block(at))}
	}
	ceiling := search(1)
	return Gap{search(-1), ceiling}, true
}
