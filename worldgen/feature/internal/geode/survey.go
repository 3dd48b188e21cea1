package geode

import (
	"slices"
	"sync"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
)

// bundleWidth is the spacing in y and z of the guide rows, whose noise is
// estimated in full. The rows that four of them enclose are a bundle.
const bundleWidth = 3

// A span is the cells of a row from first up to but not including end.
type span struct{ first, end int }

func (s span) empty() bool { return s.first == s.end }

// A bundle is what the guide rows tell about the rows between them.
type bundle struct {
	reach span    // the cells that may belong to the geode
	peak  float32 // bounds the noise there
}

// A survey estimates the pulls on the cells of a box, one row along x at a time.
// Noise bends only so much, so the guide rows show which part of a bundle the
// geode can reach at all.
type survey struct {
	*layout
	box   geom.Box
	sweep *noise.Sweep
	roots *rootTable

	bodySlack, fissureSlack float64 // bound the error in a pull

	north, south []float32 // the guide rows on both sides of the current bundles
	bundles      []bundle  // from the bottom up

	samples                 []float32 // along the current row
	bodyPulls, fissurePulls []float64
}

func newSurvey(l *layout, lumps *noise.Normal, box geom.Box) *survey {
	const rounding = 1e-9 // from adding in another order than the game's
	width, bundles := box.Size().X, (box.Size().Y+bundleWidth-1)/bundleWidth
	sweep := lumps.Sweep(box)
	slack := float64(float64(sweep.Tolerance())*l.roughness) + rounding
	s := &survey{
		layout: l, box: box, sweep: sweep, roots: inverseRoots(),
		bodySlack: float64(len(l.body)) * slack, fissureSlack: float64(len(l.fissure)) * slack,
		north: make([]float32, (bundles+1)*width), south: make([]float32, (bundles+1)*width),
		bundles: make([]bundle, bundles), samples: make([]float32, width),
		bodyPulls: make([]float64, width), fissurePulls: make([]float64, width),
	}
	s.sampleGuides(box.Min.Z)
	return s
}

// row moves to the row that begins at start, and returns the part of it that may
// belong to the geode. Rows must come in box order.
func (s *survey) row(start geom.Pos) span {
	offset := start.Sub(s.box.Min)
	if offset.Y == 0 && offset.Z%bundleWidth == 0 {
		s.advance(start.Z)
	}
	b, line := s.bundles[offset.Y/bundleWidth], geom.Box{Min: start, Max: start}
	if b.reach.empty() || s.strongest(s.body, b.peak, line) < s.outer-s.bodySlack {
		return span{}
	}
	s.sweep.Row(s.samples[b.reach.first:b.reach.end], start.Offset(int32(b.reach.first), 0, 0))
	cells := s.narrow(b.reach, line)
	if s.strongest(s.fissure, b.peak, line) < s.crack-s.fissureSlack {
		clear(s.fissurePulls)
	} else {
		s.total(s.fissurePulls, s.fissure, cells, line)
	}
	return cells
}

// advance finds the spans of the bundles that start at z.
func (s *survey) advance(z int32) {
	lastZ := z + min(bundleWidth, s.box.Max.Z-z)
	s.north, s.south = s.south, s.north
	s.sampleGuides(lastZ)
	width, bulge := len(s.samples), 2*s.sweep.Bulge(bundleWidth)
	for i := range s.bundles {
		north, south := s.north[i*width:], s.south[i*width:]
		for x := range s.samples {
			s.samples[x] = max(north[x], north[x+width], south[x], south[x+width]) + bulge
		}
		reach := s.narrow(span{0, width}, geom.Box{
			Min: geom.Pos{X: s.box.Min.X, Y: s.guideY(i), Z: z},
			Max: geom.Pos{X: s.box.Min.X, Y: s.guideY(i + 1), Z: lastZ},
		})
		s.bundles[i].reach = reach
		if !reach.empty() {
			s.bundles[i].peak = slices.Max(s.samples[reach.first:reach.end])
		}
	}
}

func (s *survey) sampleGuides(z int32) {
	width := len(s.samples)
	for i := range len(s.bundles) + 1 {
		s.sweep.Row(s.south[i*width:][:width], geom.Pos{X: s.box.Min.X, Y: s.guideY(i), Z: z})
	}
}

func (s *survey) guideY(i int) int32 {
	return s.box.Min.Y + min(int32(i)*bundleWidth, s.box.Max.Y-s.box.Min.Y)
}

// narrow works out the body's pull, and drops the cells at both ends that lie outside.
func (s *survey) narrow(cells span, starts geom.Box) span {
	s.total(s.bodyPulls, s.body, cells, starts)
	least := s.outer - s.bodySlack
	for !cells.empty() && s.bodyPulls[cells.first] < least {
		cells.first++
	}
	for !cells.empty() && s.bodyPulls[cells.end-1] < least {
		cells.end--
	}
	return cells
}

// total works out the pull of some sources from the current samples. Given the
// starts of several rows, it takes each source's pull on the nearest.
func (s *survey) total(pulls []float64, sources []source, cells span, starts geom.Box) {
	pulls = pulls[cells.first:cells.end]
	factor := float64(len(sources)) * s.roughness
	for i, sample := range s.samples[cells.first:cells.end] {
		pulls[i] = float64(sample) * factor
	}
	for _, src := range sources {
		s.roots.addPull(pulls, gap(starts.Min.X+int32(cells.first), src.X), src.passing(starts))
	}
}

// strongest bounds the pull of some sources anywhere along some rows, given a
// bound on the noise. No source pulls harder than where a row passes it.
func (s *survey) strongest(sources []source, peak float32, starts geom.Box) (pull float64) {
	for _, src := range sources {
		pull += inverseRoot(float64(src.passing(starts))) + float64(float64(peak)*s.roughness)
	}
	return pull
}

// passing returns the softened, squared distance from s to the nearest of some rows.
func (s source) passing(starts geom.Box) int64 {
	y := gap(min(max(s.Y, starts.Min.Y), starts.Max.Y), s.Y)
	z := gap(min(max(s.Z, starts.Min.Z), starts.Max.Z), s.Z)
	return y*y + z*z + int64(s.softening)
}

// layerAt returns the layer of the current row's cell i, if the estimate settles it.
func (s *survey) layerAt(i int) (found layer, sure bool) {
	body, fissure := s.bodyPulls[i], s.fissurePulls[i]
	found = s.classify(body+s.bodySlack, fissure+s.fissureSlack)
	return found, found == s.classify(body-s.bodySlack, fissure-s.fissureSlack)
}

// gap returns a − b, limited so that three squares of it fit in an int64. A
// source that far away pulls by less than the slack either way.
func gap(a, b int32) int64 {
	const limit = 3 << 29
	return min(max(int64(a)-int64(b), -limit), limit)
}

// A rootTable covers the squared distances within a geode of the usual size.
type rootTable [2048]float64

var inverseRoots = sync.OnceValue(func() *rootTable {
	roots := new(rootTable)
	for i := range roots {
		roots[i] = inverseRoot(float64(i))
	}
	return roots
})

// addPull adds one source's pull to a row that starts x blocks east of it, and
// passes it at a squared distance.
func (roots *rootTable) addPull(pulls []float64, x, passing int64) {
	const size = len(rootTable{})
	squared := func(i int) int64 { return (x+int64(i))*(x+int64(i)) + passing }
	if max(squared(0), squared(len(pulls))) >= int64(size) {
		for i := range pulls {
			pulls[i] += inverseRoot(float64(squared(i)))
		}
		return
	}
	for i := range pulls {
		pulls[i] += roots[uint(squared(i))%uint(size)] // the remainder only spares a bounds check
	}
}
