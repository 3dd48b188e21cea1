package noise

import "hzsh/worldgen/geom"

// maxCurvature bounds the second derivative of one lattice along an axis.
const maxCurvature = 13

// A Sweep estimates a noise at the blocks of a box, a row along x at a time, for a
// fraction of the cost of Normal.At. It adds the same terms in another order,
// so the two differ by rounding alone.
type Sweep struct {
	layers []layer
	corner geom.Pos
	grids  []grid // by layer
}

// A grid is where the blocks of a box lie in a lattice.
type grid struct{ xs, ys, zs []point }

// A point is a place on one axis of a lattice.
type point struct {
	within, fade float32
	run          int32 // the points from this one on that share its cell
	cell         uint8
}

// Sweep prepares for the rows of a box.
func (n *Normal) Sweep(box geom.Box) *Sweep {
	s, size := &Sweep{layers: n.layers, corner: box.Min}, box.Size()
	for i := range n.layers {
		l := &n.layers[i]
		s.grids = append(s.grids, grid{
			l.locate(box.Min.X, size.X, l.lattice.originX),
			l.locate(box.Min.Y, size.Y, l.lattice.originY),
			l.locate(box.Min.Z, size.Z, l.lattice.originZ),
		})
	}
	return s
}

func (l *layer) locate(first, count int32, origin float64) []point {
	points := make([]point, count)
	for i := count - 1; i >= 0; i-- {
		cell, within := splitCell(wrap(float64(float64(first+i)*l.frequency)) + origin)
		points[i] = point{within, fade(within), 1, cell}
		if i+1 < count && points[i+1].cell == cell {
			points[i].run += points[i+1].run
		}
	}
	return points
}

// Tolerance bounds the difference between an estimate and Normal.At. Between
// them they round under two hundred times for a lattice, each by at most 2^-23,
// and the bound is ten times that.
func (s *Sweep) Tolerance() (bound float32) {
	for i := range s.layers {
		bound += float32(s.layers[i].weight * 0x1p-12)
	}
	return bound
}

// Bulge bounds how far the noise can rise above the higher of two points that
// lie a gap apart on one axis.
func (s *Sweep) Bulge(gap int32) (bound float32) {
	for i := range s.layers {
		span := float32(s.layers[i].frequency) * float32(gap)
		bound += float32(s.layers[i].weight * maxCurvature * span * span / 8)
	}
	return bound
}

// Row fills estimates with the noise from start eastward, all within the box.
func (s *Sweep) Row(estimates []float32, start geom.Pos) {
	clear(estimates)
	at := start.Sub(s.corner)
	for i := range s.layers {
		var across crossing
		across.set(&s.layers[i], s.grids[i].ys[at.Y], s.grids[i].zs[at.Z])
		points := s.grids[i].xs[at.X:]
		var east line
		for j := 0; j < len(estimates); j += int(points[j].run) {
			cell, west := points[j].cell, east
			if j == 0 || points[j-1].cell != cell-1 {
				west = across.line(cell)
			}
			east = across.line(cell + 1)
			blend(estimates[j:min(j+int(points[j].run), len(estimates))], points[j:], west, east)
		}
	}
}

// A line is what the four corners on one side of a cell add up to along a row.
type line struct{ slope, height float32 }

// blend adds to each sum the fade from one side's line to the other's.
func blend(sums []float32, points []point, west, east line) {
	gap := line{east.slope - west.slope, east.height - east.slope - west.height}
	for i, p := range points[:len(sums)] {
		sums[i] += west.at(p.within) + float32(p.fade*gap.at(p.within))
	}
}

func (l line) at(x float32) float32 { return l.height + float32(l.slope*x) }

// A crossing is where a row passes through the cells of a lattice.
type crossing struct {
	permutation  *permutation
	cellY, cellZ uint8
	y, z         float32
	weights      [4]float32 // of the corners, z fastest
}

func (c *crossing) set(l *layer, y, z point) {
	c.permutation = &l.lattice.permutation
	c.cellY, c.cellZ, c.y, c.z = y.cell, z.cell, y.within, z.within
	low, high := l.weight*(1-y.fade), l.weight*y.fade
	c.weights[0], c.weights[1] = low*(1-z.fade), low*z.fade
	c.weights[2], c.weights[3] = high*(1-z.fade), high*z.fade
}

// line returns the line of the corners on the west side of a cell.
func (c *crossing) line(cellX uint8) (l line) {
	p := c.permutation
	side := p[cellX] + c.cellY
	low, high := p[side]+c.cellZ, p[side+1]+c.cellZ
	l = l.plus(c.weights[0], p[low], c.y, c.z)
	l = l.plus(c.weights[1], p[low+1], c.y, c.z-1)
	l = l.plus(c.weights[2], p[high], c.y-1, c.z)
	return l.plus(c.weights[3], p[high+1], c.y-1, c.z-1)
}

// plus adds the share of a corner that the row passes at an offset.
func (l line) plus(weight float32, hash uint8, y, z float32) line {
	g := &gradients[hash&15]
	return line{l.slope + float32(weight*g.x), l.height + float32(weight*(float32(g.y*y)+float32(g.z*z)))}
}
