package density

import (
	"bytes"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
)

type cache struct{ unary }

// bind gives all caches whose inputs are written alike the same node.
func (f *cache) bind(b *Builder, in []*node) *node {
	key := codec.DigestOf(f)
	if b.caches[key] == nil {
		input := b.sliced(in[0], allAxes)
		b.caches[key] = b.add(node{sampler: same{input}, bounds: input.bounds, isCache: true, greedy: true}, input)
	}
	return b.caches[key]
}

// same gives the values of its input.
type same struct{ input *node }

func (s same) point(c *Context, p geom.Pos) float32        { return c.point(s.input, p) }
func (s same) volume(c *Context, r request, out []float32) { c.volume(s.input, r, out) }

func (b *Builder) same(input *node) *node {
	return b.add(node{sampler: same{input}, bounds: input.bounds}, input)
}

// A store is what one node remembers in one Context: its last volume and, apart
// from that, its last point.
//
// A pinned node that is no cache must not keep requests from the caches below it. But
// if a request changed none of them, and nothing has since, then making it again would
// give the same values and change nothing either. So its store holds for that long.
type store struct {
	grid   geom.Grid // zero if there is no volume
	values []float32
	known  []byte // 1 for each value that has been worked out

	hasPoint bool
	at       geom.Pos
	value    float32

	volumeSince, pointSince int64 // the context's changes just before each was worked out
}

// clearedPerStep is how many values of a store can be marked unknown in one step of work.
const clearedPerStep = 256

func (s *store) forget() { s.grid, s.hasPoint = geom.Grid{}, false }

func (s *store) point(c *Context, n *node, p geom.Pos) float32 {
	pinned := c.pinned(n)
	if pinned && n.isCache {
		return s.pointAsInGame(c, n, p)
	}
	if !s.hasPoint || s.at != p || pinned && s.pointSince != c.changes {
		s.pointSince = c.changes
		s.value = n.point(c, p)
		s.at, s.hasPoint = p, true
	}
	return s.value
}

func (s *store) pointAsInGame(c *Context, n *node, p geom.Pos) float32 {
	// The game marks an empty cache with NaN, and so works out a NaN again.
	here := s.hasPoint && s.at == p
	if here && !isNaN(s.value) {
		return s.value
	}
	if s.grid != (geom.Grid{}) {
		if i, ok := s.grid.Find(p); ok {
			return s.values[i]
		}
	}
	s.value = n.point(c, p)
	s.at, s.hasPoint = p, true
	if !here || !isNaN(s.value) {
		c.changes++
	}
	return s.value
}

func (s *store) volume(c *Context, n *node, r request, out []float32) {
	pinned := c.pinned(n)
	stale := s.grid != r.grid || pinned && !n.isCache && s.volumeSince != c.changes
	if stale {
		if pinned && n.isCache {
			c.changes++
		}
		s.grid, s.volumeSince = r.grid, c.changes
		s.values = c.resized(s.values, r.grid.Len())
		s.known = slices.Grow(s.known[:0], len(s.values))[:len(s.values)]
		clear(s.known)
		c.meter.Spend(int64(len(s.known)) / clearedPerStep)
	}
	missing := c.counted(s.claim(c.newRuns(), r.runs))
	if len(missing) > 0 || stale && pinned {
		n.volume(c, r.over(missing), s.values)
	}
	c.freeRuns(missing)
	copyRuns(out, s.values, r.runs)
}

// claim appends the parts of the runs that are not yet known, and counts them as known.
func (s *store) claim(missing, runs []geom.Run) []geom.Run {
	for _, run := range runs {
		if run.Len() == 1 { // as all are in a function of x and z
			if s.known[run.From] == 0 {
				s.known[run.From] = 1
				missing = append(missing, run)
			}
			continue
		}
		for from := run.From; ; {
			known := bytes.IndexByte(s.known[from:run.To], 0)
			if known < 0 {
				break
			}
			from += int32(known)
			to := run.To
			if unknown := bytes.IndexByte(s.known[from:to], 1); unknown >= 0 {
				to = from + int32(unknown)
			}
			markKnown(s.known[from:to])
			missing = append(missing, run.Part(from, to))
			from = to
		}
	}
	return missing
}

var allKnown = bytes.Repeat([]byte{1}, 512)

func markKnown(known []byte) {
	for len(known) > 0 {
		known = known[copy(known, allKnown):]
	}
}
