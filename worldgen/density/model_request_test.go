package density_test

import (
	"math"
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
)

// The model's two ways of asking, which decide what each cache sees and when.

type modelContext struct {
	caches map[string]*modelCache // by the spelling of their input; nil if caches do nothing
	budget int                    // values that may yet be worked out; below 0 the answers mean nothing
}

type modelCache struct {
	grid   geom.Grid
	volume map[geom.Pos]float32
	pos    geom.Pos
	point  float32
}

func (c *modelContext) cacheOf(t *term) *modelCache {
	key := t.children[0].spelling
	if c.caches == nil {
		return &modelCache{point: notANumber}
	}
	if c.caches[key] == nil {
		c.caches[key] = &modelCache{point: notANumber}
	}
	return c.caches[key]
}

// decided returns the side that a min or a max always is, or nil.
func (t *term) decided() *term {
	if t.kind != "min" && t.kind != "max" {
		return nil
	}
	low, high := t.children[0], t.children[1]
	if high.bounds.hi < low.bounds.lo {
		low, high = high, low
	}
	switch {
	case !(low.bounds.hi < high.bounds.lo):
		return nil
	case t.kind == "min":
		return low
	}
	return high
}

func (c *modelContext) point(t *term, p geom.Pos) float32 {
	c.budget--
	if c.budget < 0 {
		return 0
	}
	if side := t.decided(); side != nil {
		return c.point(side, p)
	}
	child := func(i int) float32 { return c.point(t.children[i], p) }
	switch t.kind {
	case "slice":
		return c.point(t.children[0], p.With(t.axis(), t.int("coordinate")))
	case "cache":
		return c.cachedPoint(t, p)
	case "interpolated":
		return c.interpolatedPoint(t, p)
	case "find_top_surface":
		p.Y = 0
		return c.topSurface(t, p, child(0))
	case "spline":
		return t.curve.at(child)
	case "range_choice", "interval_select":
		return child(t.branch(child(0)))
	case "lerp":
		alpha := child(0)
		if alpha == 0 || alpha == 1 {
			return child(1 + int(alpha))
		}
		return mix(alpha, child(1), child(2))
	case "mul", "div", "min", "max":
		return c.lazyPoint(t, p)
	}
	var in []float32
	for i := range t.children {
		in = append(in, child(i))
	}
	return t.value(p, in)
}

// lazyPoint is for the types that may not need their right side.
func (c *modelContext) lazyPoint(t *term, p geom.Pos) float32 {
	left, right := t.children[0], t.children[1]
	l := c.point(left, p)
	if !left.isLiteral() && !right.isLiteral() {
		switch {
		case (t.kind == "mul" || t.kind == "div") && l == 0:
			return 0
		case t.kind == "min" && l <= right.bounds.lo, t.kind == "max" && l >= right.bounds.hi:
			return l
		}
	}
	r := c.point(right, p)
	switch t.kind {
	case "min":
		return min(l, r)
	case "max":
		return max(l, r)
	}
	return t.value(p, []float32{l, r})
}

func (c *modelContext) cachedPoint(t *term, p geom.Pos) float32 {
	cache := c.cacheOf(t)
	if cache.pos == p && !isNaN(cache.point) {
		return cache.point
	}
	if value, ok := cache.volume[p]; ok {
		return value
	}
	cache.point = c.point(t.children[0], p)
	cache.pos = p
	return cache.point
}

func (c *modelContext) topSurface(t *term, column geom.Pos, upperBound float32) float32 {
	height, lowest := t.int("cell_height"), t.int("lower_bound")
	top := jmath.Floor(upperBound/float32(height)) * height
	if top <= lowest {
		return float32(lowest)
	}
	for y := top; y >= lowest && c.budget >= 0; y -= height {
		if c.point(t.children[1], column.With(geom.Y, y)) > 0 {
			return float32(y)
		}
	}
	return float32(lowest)
}

// positions lists a grid's positions in the order of their values.
func positions(g geom.Grid) (all []geom.Pos) {
	for z := range g.Count.Z {
		for x := range g.Count.X {
			for y := range g.Count.Y {
				all = append(all, g.Start.Offset(x*g.Step.X, y*g.Step.Y, z*g.Step.Z))
			}
		}
	}
	return all
}

func each(g geom.Grid, value func(i int, p geom.Pos) float32) (out []float32) {
	for i, p := range positions(g) {
		out = append(out, value(i, p))
	}
	return out
}

func byPosition(g geom.Grid, values []float32) map[geom.Pos]float32 {
	found := map[geom.Pos]float32{}
	for i, p := range positions(g) {
		found[p] = values[i]
	}
	return found
}

func flattened(g geom.Grid, axis geom.Axis, coordinate int32) geom.Grid {
	return geom.Grid{Start: g.Start.With(axis, coordinate), Count: g.Count.With(axis, 1), Step: g.Step}
}

func (c *modelContext) volume(t *term, g geom.Grid) []float32 {
	c.budget -= g.Len()
	if c.budget < 0 {
		return make([]float32, g.Len())
	}
	if side := t.decided(); side != nil {
		return c.volume(side, g)
	}
	switch t.kind {
	case "slice":
		axis, coordinate := t.axis(), t.int("coordinate")
		flat := flattened(g, axis, coordinate)
		values := byPosition(flat, c.volume(t.children[0], flat))
		return each(g, func(_ int, p geom.Pos) float32 { return values[p.With(axis, coordinate)] })
	case "find_top_surface":
		flat := flattened(g, geom.Y, 0)
		upper := c.volume(t.children[0], flat)
		tops := each(flat, func(i int, p geom.Pos) float32 { return c.topSurface(t, p, upper[i]) })
		return each(g, func(i int, _ geom.Pos) float32 { return tops[i/int(g.Count.Y)] })
	case "cache":
		cache := c.cacheOf(t)
		if cache.grid != g {
			cache.volume = byPosition(g, c.volume(t.children[0], g))
			cache.grid = g
		}
		return each(g, func(_ int, p geom.Pos) float32 { return cache.volume[p] })
	case "interpolated":
		return c.interpolatedVolume(t, g)
	case "spline":
		return c.splineVolume(t, g)
	}
	volumes := make([][]float32, len(t.children))
	if t.kind == "range_choice" {
		volumes[1] = c.volume(t.children[1], g)
	}
	for i, child := range t.children {
		if volumes[i] == nil {
			volumes[i] = c.volume(child, g)
		}
	}
	in := make([]float32, len(volumes))
	return each(g, func(i int, p geom.Pos) float32 {
		for k := range in {
			in[k] = volumes[k][i]
		}
		return t.valueInVolume(p, in)
	})
}

func (t *term) valueInVolume(p geom.Pos, in []float32) float32 {
	isShift := func(child *term) bool { return !child.isLiteral() || math.Float32bits(child.f32("value")) != 0 }
	switch {
	case t.kind == "noise" && !slices.ContainsFunc(t.children, isShift):
		return t.noise.at(float64(p.X), float64(p.Y), float64(p.Z), t.f64("xz_scale"), t.f64("y_scale"))
	case t.kind == "min" || t.kind == "max":
		l, r := in[0], in[1]
		if t.children[0].isLiteral() {
			l, r = r, l
		}
		if t.kind == "min" && r < l || t.kind == "max" && r > l {
			return r
		}
		return l
	}
	return t.value(p, in)
}

func (c *modelContext) splineVolume(t *term, g geom.Grid) []float32 {
	asked := map[string][]float32{}
	return each(g, func(i int, _ geom.Pos) float32 {
		return t.curve.at(func(k int) float32 {
			coordinate := t.children[k]
			if asked[coordinate.spelling] == nil {
				asked[coordinate.spelling] = c.volume(coordinate, g)
			}
			return asked[coordinate.spelling][i]
		})
	})
}

func (t *term) cellSize() geom.Pos {
	return geom.Pos{X: t.int("cell_size_xz"), Y: t.int("cell_size_y"), Z: t.int("cell_size_xz")}
}

func withinCell(p, size geom.Pos) geom.Pos {
	return geom.Pos{X: jmath.FloorMod(p.X, size.X), Y: jmath.FloorMod(p.Y, size.Y), Z: jmath.FloorMod(p.Z, size.Z)}
}

func (c *modelContext) interpolatedPoint(t *term, p geom.Pos) float32 {
	size := t.cellSize()
	within := withinCell(p, size)
	if within == (geom.Pos{}) {
		return c.point(t.children[0], p)
	}
	v := c.volume(t.children[0], geom.Grid{Start: p.Sub(within), Count: geom.Pos{X: 2, Y: 2, Z: 2}, Step: size})
	x, y, z := float32(within.X)/float32(size.X), float32(within.Y)/float32(size.Y), float32(within.Z)/float32(size.Z)
	return mix(z, mix(y, mix(x, v[0], v[2]), mix(x, v[1], v[3])), mix(y, mix(x, v[4], v[6]), mix(x, v[5], v[7])))
}

func (c *modelContext) interpolatedVolume(t *term, g geom.Grid) []float32 {
	size := t.cellSize()
	corners := geom.Grid{Start: g.Start.Sub(withinCell(g.Start, size)), Step: size}
	onCorners := corners.Start == g.Start
	var last geom.Pos
	for _, axis := range allAxes {
		onCorners = onCorners && (g.Step.Along(axis) == size.Along(axis) || g.Count.Along(axis) == 1)
		corner, count := corners.Start.Along(axis), int32(1)
		for corner < g.Start.Along(axis)+g.Count.Along(axis)*g.Step.Along(axis)-1 {
			corner += size.Along(axis)
			count++
		}
		last = last.With(axis, corner)
		corners.Count = corners.Count.With(axis, count)
	}
	if onCorners {
		return c.volume(t.children[0], g)
	}
	values := byPosition(corners, c.volume(t.children[0], corners))
	return each(g, func(_ int, p geom.Pos) float32 {
		within := withinCell(p, size)
		low := p.Sub(within)
		corner := func(i, j, k int32) float32 {
			return values[geom.Pos{X: min(low.X+i*size.X, last.X), Y: min(low.Y+j*size.Y, last.Y), Z: min(low.Z+k*size.Z, last.Z)}]
		}
		x, z := float32(float32(within.X)*(1/float32(size.X))), float32(float32(within.Z)*(1/float32(size.Z)))
		face := func(j int32) float32 {
			return mix(x, mix(z, corner(0, j, 0), corner(0, j, 1)), mix(z, corner(1, j, 0), corner(1, j, 1)))
		}
		rise := float32((face(1) - face(0)) * (1 / float32(size.Y)))
		first := max(low.Y, g.Start.Y)
		value := face(0) + float32(rise*float32(first-low.Y))
		for range p.Y - first {
			value += rise
		}
		return value
	})
}
