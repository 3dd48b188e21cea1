package climate

import (
	"math"
	"slices"
)

// This file cuts one entry of a list at the limits of some claims.

// A piece is an entry of the list that stands for part of an earlier one.
type piece struct {
	biome string
	box   box
}

// A slice is one part of an entry, along one axis.
type slice struct {
	wins     span  // the values for which it is the nearest of the entry's parts
	written  span  // what the list says of it
	handicap int64 // added to the square of the entry's offset
}

// wholeAxis is all that a limit can name.
var wholeAxis = span{-20000, 20000}

func (s span) isPoint() bool        { return s.min == s.max }
func (s span) contains(t span) bool { return s.min <= t.min && t.max <= s.max }

// divide returns what some claims, in order, make of a row, and the biomes that lose to the last.
func (r *row) divide(claims []*Claim) (pieces []piece, losers []string, err error) {
	cells := [][]slice{nil}
	for axis := range offset {
		parts := r.slices(axis, claims)
		if len(cells)*len(parts) > maxEntries {
			return nil, nil, errTooLong
		}
		var longer [][]slice
		for _, cell := range cells {
			for _, part := range parts {
				longer = append(longer, append(slices.Clip(cell), part))
			}
		}
		cells = longer
	}
	for _, cell := range cells {
		biome := r.biome
		for i, c := range claims {
			if !c.wants(biome, r.box) || !c.covers(cell) {
				continue
			}
			if i == len(claims)-1 {
				losers = append(losers, biome)
			}
			biome = c.Biome
		}
		pieces = append(pieces, piece{biome, r.boxOf(cell)})
	}
	if !slices.ContainsFunc(pieces, func(p piece) bool { return p.biome != pieces[0].biome }) {
		pieces = []piece{{pieces[0].biome, r.box}}
	}
	return pieces, losers, nil
}

func (c *Claim) covers(cell []slice) bool {
	for axis, limit := range c.Limits.byAxis() {
		if limit != nil && !limit.span().contains(cell[axis].wins) {
			return false
		}
	}
	return true
}

func (r *row) boxOf(cell []slice) box {
	var b box
	squared := r.box[offset].min * r.box[offset].min
	for axis, part := range cell {
		b[axis] = part.written
		squared += part.handicap
	}
	root := min(int64(math.Round(math.Sqrt(float64(max(squared, 0))))), 10000)
	b[offset] = span{root, root}
	return b
}

// slices cuts the row along one axis, wherever a limit of a claim falls inside it.
func (r *row) slices(axis int, claims []*Claim) []slice {
	own := r.box[axis]
	reach := own
	if own.isPoint() && axis != depth {
		reach = wholeAxis
	}
	var cuts []int64
	for _, c := range claims {
		if limit := c.Limits.byAxis()[axis]; limit != nil {
			cuts = append(cuts, limit.span().min, limit.span().max)
		}
	}
	cuts = slices.DeleteFunc(cuts, func(x int64) bool { return x <= reach.min || x >= reach.max })
	slices.Sort(cuts)
	bounds := edges(slices.Concat([]int64{reach.min}, slices.Compact(cuts), []int64{reach.max}))
	parts := make([]slice, len(bounds)-1)
	for i := range parts {
		parts[i] = slice{wins: bounds.one(i), written: bounds.one(i)}
	}
	if reach != own {
		dividePoint(parts, own.min, r.box[offset].min)
	}
	return parts
}

// dividePoint is for an entry that is a single point, as the Nether's are. It has no width to cut,
// and a part that lay anywhere else would take ground from its neighbours. So each part is a
// point a tiny step further from the first, with the handicap that makes it the nearest from its
// cut onward. The entry's outer borders move by about that step.
//
// An offset is a whole number, so the squares of large ones are far apart. The step grows
// with it, to keep each cut within about 0.005 of where it was asked for.
func dividePoint(parts []slice, point, entryOffset int64) {
	step := 1 + entryOffset/100
	home := slices.IndexFunc(parts, func(part slice) bool { return point <= part.wins.max })
	parts[home].written = span{point, point}
	follow := func(part *slice, inner slice, move, cut int64) {
		x := inner.written.min + move
		part.written = span{x, x}
		part.handicap = inner.handicap + inner.written.distance(cut) - part.written.distance(cut)
	}
	for i := home + 1; i < len(parts); i++ {
		follow(&parts[i], parts[i-1], step, parts[i].wins.min)
	}
	for i := home - 1; i >= 0; i-- {
		follow(&parts[i], parts[i+1], -step, parts[i].wins.max)
	}
}
