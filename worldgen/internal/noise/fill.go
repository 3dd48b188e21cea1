package noise

import (
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
)

// A Filler samples lattices over some runs of a grid, with the bits that single
// samples have. Where there are kernels, it uses a Batch. Elsewhere it finds each x, y and z
// in the lattice once, and a column keeps its gradients for as long as it stays in one cell.
//
// It holds scratch space, and so is for one goroutine.
type Filler struct {
	Grid geom.Grid
	Runs []geom.Run

	xs, ys, zs []point
	Batch      Batch // free for other uses between fills
}

// inBatches is the way to fill where kernels run.
func (f *Filler) inBatches(out []float32, noise stack, xzScale, yScale float64) {
	f.Batch.start(noise, xzScale, yScale, out)
	for _, run := range f.Runs {
		f.Batch.addColumn(run.From, run.To, f.Grid.At(run.First), f.Grid.Step.Y)
	}
	f.Batch.Flush()
}

func (f *Filler) clear(out []float32) {
	for _, run := range f.Runs {
		clear(out[run.From:run.To])
	}
}

// locate finds the grid in a lattice, after scaling its coordinates.
func (f *Filler) locate(l *lattice, xzScale, yScale float64) {
	f.locateAcross(l, xzScale)
	f.ys = f.locateAlong(f.ys, geom.Y, yScale, l.originY)
}

func (f *Filler) locateAcross(l *lattice, scale float64) {
	f.xs = f.locateAlong(f.xs, geom.X, scale, l.originX)
	f.zs = f.locateAlong(f.zs, geom.Z, scale, l.originZ)
}

func (f *Filler) locateAlong(points []point, axis geom.Axis, scale, origin float64) []point {
	points = points[:0]
	coordinate, step := f.Grid.Start.Along(axis), f.Grid.Step.Along(axis)
	for range f.Grid.Count.Along(axis) {
		cell, within := splitCell(wrap(float64(float64(coordinate)*scale)) + origin)
		points = append(points, point{within: within, fade: fade(within), cell: cell})
		coordinate += step
	}
	return points
}

// add adds a weighted sample of the located lattice to each value of the runs.
func (f *Filler) add(out []float32, l *lattice, weight float32) {
	for _, run := range f.Runs {
		l.addColumn(out[run.From:run.To], weight, f.xs[run.First.X], f.ys[run.First.Y:], f.zs[run.First.Z])
	}
}

// A ramp is what one corner's gradient gives along a column. A gradient has a zero
// on one axis, so the order in which its three terms are added changes no bit.
type ramp struct{ across, slope float32 }

func newRamp(hash uint8, x, z float32) ramp {
	g := &gradients[hash&15]
	return ramp{float32(g.x*x) + float32(g.z*z), g.y}
}

func (r ramp) at(y float32) float32 { return r.across + float32(r.slope*y) }

func (l *lattice) addColumn(out []float32, weight float32, x point, ys []point, z point) {
	p := &l.permutation
	x0, x1, z0, z1 := x.within, x.within-1, z.within, z.within-1
	ys = ys[:len(out)]
	for i := 0; i < len(ys); {
		cell := ys[i].cell
		west, east := p[x.cell]+cell, p[x.cell+1]+cell
		lowWest, highWest := p[west]+z.cell, p[west+1]+z.cell
		lowEast, highEast := p[east]+z.cell, p[east+1]+z.cell
		lowNW, lowNE := newRamp(p[lowWest], x0, z0), newRamp(p[lowEast], x1, z0)
		highNW, highNE := newRamp(p[highWest], x0, z0), newRamp(p[highEast], x1, z0)
		lowSW, lowSE := newRamp(p[lowWest+1], x0, z1), newRamp(p[lowEast+1], x1, z1)
		highSW, highSE := newRamp(p[highWest+1], x0, z1), newRamp(p[highEast+1], x1, z1)
		for ; i < len(ys) && ys[i].cell == cell; i++ {
			y0, y1, fadeY := ys[i].within, ys[i].within-1, ys[i].fade
			north := jmath.Lerp(fadeY, jmath.Lerp(x.fade, lowNW.at(y0), lowNE.at(y0)), jmath.Lerp(x.fade, highNW.at(y1), highNE.at(y1)))
			south := jmath.Lerp(fadeY, jmath.Lerp(x.fade, lowSW.at(y0), lowSE.at(y0)), jmath.Lerp(x.fade, highSW.at(y1), highSE.at(y1)))
			out[i] += float32(weight * jmath.Lerp(z.fade, north, south))
		}
	}
}
