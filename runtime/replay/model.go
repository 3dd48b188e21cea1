package replay

import (
	"context"
	"slices"
	"sync"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// This file makes it cheap to try an order. What a chunk's features do depends, but for
// rare cases, only on what those of its eight neighbours did before them. So the model keeps
// each decoration as the blocks that it changed, and runs a chunk again only when it comes
// after neighbours that it has not yet come after. The order that is found is then run
// for real, so no result rests on this shortcut.

// A chunk's 3 by 3 are numbered with x outer and z inner. Seen from the neighbour on
// side i, the chunk lies on side 8-i.
const (
	sides  = 9
	middle = 4
)

func side(centre geom.ChunkPos, i int) geom.ChunkPos {
	return geom.ChunkPos{X: centre.X + int32(i/3) - 1, Z: centre.Z + int32(i%3) - 1}
}

// A cell numbers a block within its chunk: by section, and then as a section does.
type cell uint32

func (c cell) in(corner geom.Pos) geom.Pos {
	return corner.Offset(int32(c&15), int32(c>>8), int32(c>>4&15))
}

func (c cell) of(chunk *world.Chunk) block.State {
	return chunk.Section(int(c / world.SectionVolume))[c%world.SectionVolume]
}

// A change is a block that a decoration left different.
type change struct {
	cell  cell
	state block.State
	// misses is what it adds to the misses of the bare terrain, if no later change hides it.
	misses int8
}

// An effect is all that one decoration of a chunk changed, on each side.
type effect [sides][]change

// A site is a chunk whose place in the order is searched.
type site struct {
	pos     geom.ChunkPos
	around  [sides]*site // nil for a chunk that is not decorated
	ring    int32        // its distance from the chunks that are wanted
	terrain *world.Chunk
	saved   *world.Chunk // nil if there is nothing to compare with
	bare    int          // the misses of its terrain alone

	// effects holds each that it has had, by those of the neighbours that came before.
	// Equal effects are one pointer, so that a change which changes nothing goes no further.
	effects  map[[sides]*effect]*effect
	distinct []*effect

	rank   int     // in the present order
	effect *effect // as of its last update, since which its neighbours may have changed
	misses int
}

// A model decorates sites and counts their misses. Only decorate may be called from several goroutines.
type model struct {
	ctx        context.Context
	terrain    *workspace.World
	decorators *sync.Pool        // of *decorate.Decorator
	runs       int               // the decorations used so far
	ahead      map[input]*effect // made before they were needed

	covered []uint32 // by cell: the last count that met a change there
	counts  uint32
}

// inOrder returns the sides on which a site has neighbours, itself included, earliest first.
func (s *site) inOrder() []int {
	present := make([]int, 0, sides)
	for i, near := range s.around {
		if near != nil {
			present = append(present, i)
		}
	}
	slices.SortFunc(present, func(a, b int) int { return s.around[a].rank - s.around[b].rank })
	return present
}

// before returns the present effects of the neighbours that come before a site, by side.
func (s *site) before() (effects [sides]*effect) {
	for i, near := range s.around {
		if near != nil && near.rank < s.rank {
			effects[i] = near.effect
		}
	}
	return effects
}

// An input is all that one decoration depends on.
type input struct {
	site   *site
	layers [sides]layer // earliest first, and then zero
}

// A layer is the effect of a neighbour that came before.
type layer struct {
	from   geom.ChunkPos
	effect *effect
}

func (s *site) input() input {
	in := input{site: s}
	for n, i := range s.inOrder() {
		if i == middle {
			break
		}
		in.layers[n] = layer{s.around[i].pos, s.around[i].effect}
	}
	return in
}

// update gives a site the effect that it has after its present predecessors.
func (m *model) update(s *site) error {
	before := s.before()
	if s.effects[before] == nil {
		m.runs++
		in := s.input()
		s.effects[before] = m.ahead[in]
		if s.effects[before] == nil {
			e, err := m.decorate(in)
			if err != nil {
				return err
			}
			s.effects[before] = s.intern(e)
		}
	}
	s.effect = s.effects[before]
	return nil
}

func (s *site) intern(e *effect) *effect {
	for _, old := range s.distinct {
		if slices.EqualFunc(old[:], e[:], slices.Equal) {
			return old
		}
	}
	s.distinct = append(s.distinct, e)
	return e
}

// decorate runs a site's features on its terrain, with some neighbours' effects laid over that.
func (m *model) decorate(in input) (*effect, error) {
	s := in.site
	start := m.terrain.Blocks().Fork()
	if err := m.lay(start, in); err != nil {
		return nil, err
	}
	end := start.Fork()
	region := world.NewRegion(m.ctx, end, s.pos, decorate.NewStream(), m.terrain.RegionOptions(0))
	c := placement.NewContext(region, m.terrain.Registry())
	decorator := m.decorators.Get().(*decorate.Decorator)
	decorator.Decorate(c)
	if err := c.Close(); err != nil {
		if root := decorator.Current(); root != nil && m.ctx.Err() == nil {
			err = featureError(root.Name, s.pos, err)
		}
		return nil, err
	}
	m.decorators.Put(decorator) // but not after a failure, which leaves positions in its placer
	e := new(effect)
	for i, near := range s.around {
		if near == nil {
			continue
		}
		from, err := start.Chunk(m.ctx, near.pos)
		if err != nil {
			return nil, err
		}
		to, err := end.Chunk(m.ctx, near.pos)
		if err != nil {
			return nil, err
		}
		e[i] = near.changesBetween(from, to)
	}
	return e, nil
}

// lay writes the effects of a site's neighbours into its 3 by 3, so that heightmaps follow.
func (m *model) lay(w *world.World, in input) error {
	region := world.NewRegion(m.ctx, w, in.site.pos, decorate.NewStream(), world.Options{})
	for _, layer := range in.layers {
		if layer.effect == nil {
			break
		}
		for j, changes := range layer.effect {
			target := side(layer.from, j)
			if target.Distance(in.site.pos) > 1 {
				continue
			}
			corner := target.Corner(w.Dimension().MinY)
			for _, c := range changes {
				region.Set(c.cell.in(corner), c.state, world.KnownShape)
			}
		}
	}
	return region.Close()
}

// changesBetween compares two states of the site's chunk.
func (s *site) changesBetween(from, to *world.Chunk) (changes []change) {
	eachDifference(from, to, func(at cell, _, state block.State) {
		c := change{cell: at, state: state}
		if s.saved != nil {
			saved := at.of(s.saved)
			if isMiss(state, saved) {
				c.misses++
			}
			if isMiss(at.of(s.terrain), saved) {
				c.misses--
			}
		}
		changes = append(changes, c)
	})
	return changes
}

// eachDifference visits the cells in which two chunks of one height differ.
func eachDifference(a, b *world.Chunk, visit func(at cell, inA, inB block.State)) {
	const row = 16
	for i := range a.SectionCount() {
		ofA, ofB := a.Section(i), b.Section(i)
		if ofA == ofB {
			continue // they share it
		}
		for first := 0; first < world.SectionVolume; first += row {
			if [row]block.State(ofA[first:]) == [row]block.State(ofB[first:]) {
				continue
			}
			for j := first; j < first+row; j++ {
				if ofA[j] != ofB[j] {
					visit(cell(i*world.SectionVolume+j), ofA[j], ofB[j])
				}
			}
		}
	}
}

// count returns the misses in a site's chunk, under the present effects in the present order.
func (m *model) count(s *site) int {
	if s.saved == nil {
		return 0
	}
	m.counts++
	misses := s.bare
	for _, i := range slices.Backward(s.inOrder()) {
		for _, c := range s.around[i].effect[sides-1-i] {
			if m.covered[c.cell] != m.counts {
				m.covered[c.cell] = m.counts
				misses += int(c.misses)
			}
		}
	}
	return misses
}
