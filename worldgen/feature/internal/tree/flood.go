package tree

import (
	"math/bits"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/hashset"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

// maxDistance is the distance of a leaf that no log holds up.
const maxDistance = 7

// A flood spreads from a tree's logs through all the leaves and logs in its box,
// other trees' too, and gives each leaf its distance.
//
// A leaf counts as reached only when its turn comes, so it can wait at two
// distances and end up with the greater. Which leaves do depends on the order
// of the hash sets that they wait in.
type flood struct {
	waiting [maxDistance]hashset.Set

	// sites covers the tree's box and a margin of one, so that every position in
	// the box has all six neighbours. X runs fastest, then z, then y.
	sites      []site
	corner     geom.Pos
	row, layer int
	steps      [8]int // from an index to its neighbours, by direction
	inView     bool   // the box could be read at once, and so nothing in it can fail

	// known has the sites of the states that survey met lately, under knownTags. Looking one
	// up takes no branch that is hard to predict.
	known     [256]site
	knownTags *tag.Table
}

// A site is what the flood knows of one position. Each is read only once.
type site struct {
	state block.State
	own   uint8 // the distance that state claims: 0 for a log, or else unread
	flags uint8 // open, and bit d while it waits at distance d
}

const (
	open   = 1 << maxDistance // the flood may yet spread to the site
	unread = maxDistance + 1
)

func (f *flood) reset(box geom.Box) {
	box = box.Grow(1, 1, 1)
	size := box.Size()
	f.corner, f.row, f.layer = box.Min, int(size.X), int(size.X)*int(size.Z)
	f.steps = [8]int{geom.Down: -f.layer, geom.Up: f.layer, geom.North: -f.row, geom.South: f.row, geom.West: -1, geom.East: 1}
	count := f.layer * int(size.Y)
	f.sites = slices.Grow(f.sites[:0], count)[:count]
	clear(f.sites)
	for i := range f.waiting {
		f.waiting[i].Reset()
	}
}

func (f *flood) index(p geom.Pos) int {
	o := p.Sub(f.corner)
	return int(o.X) + int(o.Z)*f.row + int(o.Y)*f.layer
}

// survey opens the logs and leaves in the box. Where a read could be noticed,
// it opens every site instead, to be read if the flood gets there.
func (f *flood) survey(g *growth) {
	f.inView = g.InView(g.bounds)
	if !f.inView {
		for p := range g.bounds.All() {
			f.sites[f.index(p)] = site{own: unread, flags: open}
		}
		return
	}
	if f.knownTags != g.Tags {
		f.known, f.knownTags = [256]site{}, g.Tags
	}
	g.Rows(g.bounds, func(start geom.Pos, row []block.State) {
		sites := f.sites[f.index(start):][:len(row)]
		for i, s := range row {
			known := &f.known[uint8(s)]
			if known.state != s {
				*known = siteOf(s, g.Tags)
			}
			sites[i] = *known
		}
	})
}

func siteOf(s block.State, tags *tag.Table) site {
	if tags.Has(tag.PreventsNearbyLeafDecay, s) {
		return site{s, 0, open}
	}
	if distance := s.Int(block.Distance); distance > 0 {
		return site{s, uint8(distance), open}
	}
	return site{state: s}
}

// run leaves in g.voxels the roots, the decorations and all that it reached.
func (f *flood) run(g *growth) {
	f.reset(g.bounds)
	f.survey(g)
	for _, barrier := range [...]*part{&g.decorations, &g.roots} {
		for p := range barrier.unordered {
			f.sites[f.index(p)].flags = 0
			g.voxels.Add(p)
		}
	}
	for p := range g.logs.hashed().All() {
		f.sites[f.index(p)].flags |= 1 << 0
		f.waiting[0].AddNew(p)
	}
	var turns int64 // are paid for at the end, so that the budget cannot stop a leaf halfway
	for distance := uint8(0); distance < maxDistance && !g.Failed(); turns++ {
		if f.waiting[distance].Len() == 0 {
			distance++
			continue
		}
		p := f.waiting[distance].PopFirst()
		i := f.index(p)
		f.reach(g, p, &f.sites[i], distance)
		distance = f.queueNeighbours(g, p, i, distance)
	}
	g.Spend(turns)
}

// reach closes a site and gives it its distance. If it still waits at another,
// that is the one that will stand.
func (f *flood) reach(g *growth, p geom.Pos, s *site, distance uint8) {
	s.flags &^= open | 1<<distance
	final := s.flags == 0
	if final {
		g.voxels.Add(p)
	}
	if distance == 0 {
		return
	}
	if leaf, _ := s.state.WithInt(block.Distance, int32(distance)); final || !f.inView {
		g.Set(p, leaf, world.Settled)
	} else {
		g.SetInterim(p, leaf, world.Settled)
	}
}

// openSides has bit d set if the neighbour toward d is open. Which ones are is
// hard to predict, so they are gathered without a branch.
func (f *flood) openSides(index int) uint8 {
	sites := f.sites
	side := func(d geom.Direction, step int) uint8 { return sites[index+step].flags / open << d }
	return side(geom.Down, -f.layer) | side(geom.Up, f.layer) |
		side(geom.North, -f.row) | side(geom.South, f.row) |
		side(geom.West, -1) | side(geom.East, 1)
}

// queueNeighbours returns the distance to go on with. A neighbour that is nearer
// to a log lowers it at once, and so for the neighbours still to come as well.
func (f *flood) queueNeighbours(g *growth, p geom.Pos, index int, distance uint8) uint8 {
	for sides := f.openSides(index); sides != 0; sides &= sides - 1 {
		side := geom.Direction(bits.TrailingZeros8(sides))
		s := &f.sites[index+f.steps[side]]
		if s.own == unread && !s.read(g, p.Side(side)) {
			continue
		}
		if nearest := min(s.own, distance+1); nearest < maxDistance {
			if s.flags&(1<<nearest) == 0 {
				s.flags |= 1 << nearest
				f.waiting[nearest].AddNew(p.Side(side))
			}
			distance = min(distance, nearest)
		}
	}
	return distance
}

// read reports whether the site stays open.
func (s *site) read(g *growth, p geom.Pos) bool {
	waits := s.flags &^ open
	*s = siteOf(g.Block(p), g.Tags)
	s.flags |= waits
	return s.flags&open != 0
}
