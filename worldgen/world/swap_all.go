package world

import (
	"math/bits"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/vector"
)

// The most that Cells can span.
const (
	CellsWidth  = 32
	CellsHeight = 16
)

// Cells is a set of positions near a corner, as slices of rows, with a bit for each cell of a row.
type Cells [CellsWidth][CellsHeight]uint32

// SwapAll does what SwapRow does to each of the cells that lie in a box, in no set
// order. Their slices go by z, and their rows run along x. The box must be InView and
// as wide as the cells, and nobody may be watching writes.
func (r *Region) SwapAll(corner geom.Pos, cells *Cells, box geom.Box, swaps *Swaps) (wrote bool) {
	before := r.work
	if r.rows == nil {
		r.rows = new(sectionRows)
	}
	for x := box.Min.X >> 4; x <= box.Max.X>>4; x++ {
		for z := box.Min.Z >> 4; z <= box.Max.Z>>4; z++ {
			for y := box.Min.Y >> 4; y <= box.Max.Y>>4; y++ {
				origin := geom.Pos{X: x << 4, Y: y << 4, Z: z << 4}
				first := geom.Pos{Y: max(box.Min.Y, origin.Y), Z: max(box.Min.Z, origin.Z)}
				last := geom.Pos{Y: min(box.Max.Y, origin.Y+15), Z: min(box.Max.Z, origin.Z+15)}
				n := cells.gather(r.rows, origin.Sub(corner), first.Sub(corner), last.Sub(corner))
				r.swapInSection(origin, r.rows[:n], swaps)
			}
		}
	}
	return r.work != before
}

// A sectionRow is some of 16 blocks that differ only in x.
type sectionRow struct {
	cells uint16 // a bit for each x
	start uint16 // the index of the block at x = 0
}

// sectionRows has room for all the rows of a section.
type sectionRows [SectionVolume / 16]sectionRow

// gather lists the rows that hold any cells of the section at origin, between the y
// and z of two positions. It returns their number. All three are offsets from the corner.
func (c *Cells) gather(rows *sectionRows, origin, first, last geom.Pos) (n uint) {
	shift := uint(origin.X+16) % 64
	for z := first.Z; z <= last.Z; z++ {
		start := uint16(geom.Pos{Y: first.Y - origin.Y, Z: z - origin.Z}.IndexInSection())
		for _, row := range c[z][first.Y : last.Y+1] {
			cells := uint16(uint64(row) << 16 >> shift)
			rows[uint8(n)] = sectionRow{cells, start}
			n += (uint(cells) + 0xffff) >> 16 // 1 unless it is empty, which no branch could predict
			start += 256
		}
	}
	return n
}

// swapInSection takes one state at a time, as a vein meets only a few.
func (r *Region) swapInSection(origin geom.Pos, rows []sectionRow, swaps *Swaps) {
	for len(rows) > 0 {
		section, row := r.unwatchedSection(origin), &rows[0]
		at := int32(row.start) + int32(bits.TrailingZeros16(row.cells))
		found := section.blocks[at]
		s := swaps.latest(found)
		if s.is(found, swapSimple) && (s&swapWrites == 0 || section.owner == r.world.owner && r.err == nil) {
			left, count := replace(section.blocks, rows, found, s.left())
			rows = rows[:left]
			if s&swapWrites != 0 {
				r.work += int64(count) * writeCost
			}
			continue
		}
		r.swapAt(origin.Offset(at&15, at>>8, at>>4&15), swaps)
		row.cells &= row.cells - 1
		if row.cells == 0 {
			rows = rows[1:]
		}
	}
}

// replace turns one state into another in some rows, and counts the cells that held it.
// It takes those cells out, moves the rows that have any left to the front, and returns
// their number. If the two states are the same it stores nothing, so the blocks may be shared.
func replace(blocks *[SectionVolume]block.State, rows []sectionRow, from, to block.State) (left, count int) {
	if vector.Enabled {
		return replaceKernel(blocks, rows, from, to)
	}
	for _, row := range rows {
		line := (*[16]block.State)(blocks[row.start:])
		for cells := row.cells; cells != 0; cells &= cells - 1 {
			if x := bits.TrailingZeros16(cells); line[x] == from {
				if from != to {
					line[x] = to
				}
				row.cells &^= 1 << x
				count++
			}
		}
		if row.cells != 0 {
			rows[left] = row
			left++
		}
	}
	return left, count
}
