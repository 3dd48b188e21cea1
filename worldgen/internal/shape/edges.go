package shape

import (
	"math/bits"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// UpdateEdges goes over the surface of what was just built, and lets the blocks
// on the two sides of each face react to each other. Changes are written with
// the flags, less NotifyNeighbours.
func UpdateEdges(r *world.Region, flags world.Flags, built *Voxels) {
	clear(built.ticked.words)
	e := edges{r, flags &^ world.NotifyNeighbours, built}
	e.sweep(&built.alongZ, geom.South)
	e.sweep(&built.alongY, geom.Up)
	e.sweep(&built.alongX, geom.East)
}

type edges struct {
	r     *world.Region
	flags world.Flags
	built *Voxels
}

// sweep visits both ends of each run of filled positions, in the game's order.
func (e *edges) sweep(l *lines, forward geom.Direction) {
	var (
		plane, line int32
		lineStart   uint
		carry       uint64
		inRun       uint8 // 0 or 1
	)
	for w, word := range l.words {
		ends := word ^ (word<<1 | carry)
		carry = word >> 63
		if !e.r.Spend(int64(bits.OnesCount64(ends))) {
			return
		}
		for ; ends != 0; ends &= ends - 1 {
			bit := uint(w*64 + bits.TrailingZeros64(ends))
			for ; bit >= lineStart+l.perLine; lineStart += l.perLine {
				line++
				if uint(line) == l.perPlane {
					plane, line = plane+1, 0
				}
			}
			// A run starts with a face that looks back, and ends one bit past a face that looks forward.
			n, d := int32(bit-lineStart)-int32(inRun), forward.Opposite()+geom.Direction(inRun)
			inRun ^= 1
			switch forward {
			case geom.South:
				e.face(geom.Pos{X: plane, Y: line, Z: n}, d)
			case geom.Up:
				e.face(geom.Pos{X: line, Y: n, Z: plane}, d)
			default:
				e.face(geom.Pos{X: n, Y: plane, Z: line}, d)
			}
		}
	}
}

// face updates the block at an offset in the box, and then its neighbour toward d.
//
// Most of a tree's faces have a dry leaf behind them and air in front. All that
// comes of one is a tick, and only a leaf's first tick counts.
func (e *edges) face(o geom.Pos, d geom.Direction) {
	p := e.built.box.Min.Add(o)
	beyond := p.Side(d)
	if e.built.ticked.has(o.X, o.Y, o.Z) {
		if outside := e.r.Block(beyond); !inert(outside) {
			e.update(outside, beyond, d.Opposite(), e.r.Block(p))
		}
		return
	}
	inside, outside := e.r.Block(p), e.r.Block(beyond)
	if inside.Family() == block.FamilyLeaves && inside.Fluid().IsEmpty() && outside.IsAir() {
		e.built.ticked.set(o.X, o.Y, o.Z)
		e.r.ScheduleBlock(p, inside.Block(), 1)
		return
	}
	e.update(outside, beyond, d.Opposite(), e.update(inside, p, d, outside))
}

func (e *edges) update(s block.State, p geom.Pos, d geom.Direction, neighbour block.State) block.State {
	updated := Update(e.r, s, p, d, neighbour)
	if updated != s {
		e.r.Set(p, updated, e.flags)
	}
	return updated
}
