package sculk

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// maxRoaming is how far sideways a charge may go from the origin.
const maxRoaming = 12

// A round is one release of charges.
type round struct {
	*world.Region
	origin    geom.Pos
	spreading bool // veins and sculk may be made
}

// A charge wanders through sculk and veins until its amount is spent.
type charge struct {
	pos     geom.Pos
	amount  int32
	carrier block.State // the sculk or vein that it last moved into
	fresh   bool        // it has not moved yet
	patient bool        // it survives a turn outside sculk and veins
}

// conducts reports whether a charge can move into s.
func conducts(s block.State) bool { return s.Is(sculk) || s.Is(vein) }

// advance gives a charge its turn: it spreads veins, spends some of its amount
// and moves on. With nothing left or nowhere to go, it dies.
func (r *round) advance(c *charge) {
	host := r.Block(c.pos)
	if r.spreading && r.spreadVeins(c, host) && !host.Is(sculk) {
		host = r.Block(c.pos)
	}
	switch {
	case host.Is(sculk):
		r.spendInSculk(c)
	case host.Is(vein):
		r.spendInVein(c)
	case !c.patient:
		c.amount = 0
	}
	next := c.pos
	if c.amount > 0 {
		next = r.destination(c.pos)
	}
	r.wither(host, c.pos)
	if next == c.pos {
		c.amount = 0
		return
	}
	c.pos, c.patient = next, conducts(host)
	if s := r.Block(next); conducts(s) {
		c.carrier, c.fresh = s, false
	}
}

// moves are the steps to the neighbours that share a face or an edge, in box order.
var moves = func() (steps [18]geom.Pos) {
	found := steps[:0]
	for step := range (geom.Box{}).Grow(1, 1, 1).All() {
		if length := step.Manhattan(geom.Pos{}); length == 1 || length == 2 {
			found = append(found, step)
		}
	}
	return steps
}()

// destination picks the first random neighbour that has a block to feed on, or
// else the last that a charge can reach at all. With none, it returns from.
func (r *round) destination(from geom.Pos) geom.Pos {
	steps := moves
	random.Shuffle(r.Rand, steps[:])
	best := from
	for _, step := range steps {
		p := from.Add(step)
		if d := p.Sub(r.origin); d.X*d.X+d.Z*d.Z > maxRoaming*maxRoaming {
			continue
		}
		if s := r.Block(p); conducts(s) && r.passable(from, step) {
			best = p
			if r.feeds(s, p) {
				break
			}
		}
	}
	return best
}

// passable reports whether a step is straight, or has a way around one side of its corner.
func (r *round) passable(from, step geom.Pos) bool {
	if step.Manhattan(geom.Pos{}) == 1 {
		return true
	}
	for _, d := range [...]geom.Direction{geom.West, geom.East, geom.Down, geom.Up, geom.North, geom.South} {
		if step.Manhattan(d.Step()) == 1 && !r.Sturdy(from.Side(d), d.Opposite()) {
			return true
		}
	}
	return false
}
