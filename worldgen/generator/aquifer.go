package generator

import (
	"math"

	"hzsh/worldgen/block"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// The game divides the world into cells of 16 by 12 by 16 blocks, each with a centre
// at a random place and a fluid level of its own. A block that is not rock takes the
// fluid of the nearest centre. Where two that differ are about as near, the pressure
// between them makes a wall of rock. This file has that rule, and aquifer_level.go
// says how a centre gets its level.

// A substance is what fills a block.
type substance struct {
	state   block.State
	isRock  bool
	mayFlow bool // it is next to another fluid or level
	by      deciders
}

// deciders are the centres that decided a substance: bit 0 for the nearest, bit 1 for
// the next, and so on. A fluid has one and a wall has two. The sea has none.
type deciders uint8

const (
	byNearest deciders = 1 << iota
	bySecond
	byThird
)

// marks reports whether the block is marked for post-processing.
func (s substance) marks() bool { return s.mayFlow && !s.state.Fluid().IsEmpty() }

// An aquifer decides the substance of the blocks of one chunk after another.
type aquifer struct {
	*aquiferRules // nil if the dimension has no aquifers
	sea           sea
	context       *density.Context
	rand          random.Stream

	// epoch is on all that is remembered. A new one forgets it.
	epoch    uint32
	shared   bool // what is remembered holds for other chunks too
	surfaces []surfaceEntry
	centres  []centre
	opening  []float32

	ceiling int32 // above it, the sea decides

	// visit counts the chunks entered. Only the neighbourhoods of this visit hold.
	visit          uint32
	neighbourhoods [4 * neighbourhoodsUp]neighbourhood // a table that wraps round
	near           *neighbourhood                      // of the last block decided
}

// A chunk has two neighbourhoods along x and two along z. So many are kept along y.
const neighbourhoodsUp = 32

// A neighbourhood is the twelve centres that may be nearest to the blocks of a box.
type neighbourhood struct {
	cell    geom.Pos // which names the box
	visit   uint32
	centres [12]*centre
	uniform bool  // all twelve have the same status
	airFrom int32 // from this y up, none of them has fluid or makes a wall
}

// enter prepares for a chunk. It asks the context first, as the game does.
func (a *aquifer) enter(pos geom.ChunkPos, d world.Dimension) {
	if a.aquiferRules == nil {
		return
	}
	a.shared = a.stable() && !a.context.Plain()
	if a.epoch == 0 {
		a.surfaces = make([]surfaceEntry, surfacesAcross*surfacesAcross)
		a.centres = make([]centre, centresAcross*centresAcross*(d.Height/12+5))
	}
	if a.epoch == 0 || !a.shared {
		a.epoch++
	}
	a.visit++
	a.ceiling = 12*jmath.FloorDiv(a.highestSurface(pos)+20, 12) + 22
}

// dryFrom returns the y from which all that is not rock is plain air.
func (a *aquifer) dryFrom() int64 {
	if a.aquiferRules == nil {
		return int64(a.sea.water.level)
	}
	return max(int64(a.sea.water.level), int64(a.ceiling)+1)
}

// The game compares squared distances. Within blendGap of the nearest, a centre presses
// on it, and within flowGap it may make its fluid flow.
const (
	blendGap = 25
	flowGap  = 44
)

// substance decides a block whose density is not above 0.
func (a *aquifer) substance(p geom.Pos, density float64) substance {
	global := a.sea.status(p.Y).at(p.Y)
	if a.aquiferRules == nil || p.Y > a.ceiling {
		return substance{state: global}
	}
	if isLava(global) {
		return substance{state: block.Lava}
	}
	a.gather(p)
	overLava := isLava(a.sea.status(p.Y - 1).at(p.Y - 1))
	if a.near.uniform && !overLava {
		return substance{state: a.near.centres[0].status.at(p.Y), by: byNearest}
	}
	return a.decideByNearest(p, density, overLava)
}

// decideByNearest decides a block by its four nearest centres. It asks for their statuses only as it needs them.
func (a *aquifer) decideByNearest(p geom.Pos, density float64, overLava bool) substance {
	ranks := a.near.rank(p)
	gap := func(u, v int) int32 { return ranks[v].distance() - ranks[u].distance() }
	closeness := func(u, v int) float64 { return 1 - float64(gap(u, v))/blendGap }
	status := func(u int) status { return a.statusOf(a.near.centres[ranks[u].index()]) }

	first := status(0)
	fluid := substance{state: first.at(p.Y), by: byNearest}
	if gap(0, 1) >= blendGap {
		fluid.mayFlow = gap(0, 1) <= flowGap && first != status(1)
		return fluid
	}
	if overLava && isWater(fluid.state) {
		fluid.mayFlow = true
		return fluid
	}
	wall := wall{aquifer: a, at: p}
	second := status(1)
	if density+float64(closeness(0, 1)*wall.pressure(first, second)) > 0 {
		return substance{isRock: true, by: byNearest | bySecond}
	}
	third := status(2)
	if gap(0, 2) < blendGap && density+float64(closeness(0, 1)*closeness(0, 2)*wall.pressure(first, third)) > 0 {
		return substance{isRock: true, by: byNearest | byThird}
	}
	if gap(1, 2) < blendGap && density+float64(closeness(0, 1)*closeness(1, 2)*wall.pressure(second, third)) > 0 {
		return substance{isRock: true, by: bySecond | byThird}
	}
	fluid.mayFlow = first != second ||
		gap(1, 2) <= flowGap && second != third ||
		gap(0, 2) <= flowGap && first != third ||
		gap(0, 3) <= flowGap && first != status(3)
	return fluid
}

// calmFrom is a shortcut for substance where no centres contend. It returns what fills p, and how many
// blocks from there down are sure to be the same, with no wall or mark. If it cannot tell, that is 0.
func (a *aquifer) calmFrom(p geom.Pos) (state block.State, depth int) {
	// Lava lies below lavaBelow, and disturbs the block above it.
	floor := a.sea.lavaBelow + 1
	if a.aquiferRules == nil || !a.shared || p.Y < floor || p.Y > a.ceiling || isLava(a.sea.water.fluid) {
		return block.Air, 0
	}
	a.gather(p)
	floor = max(floor, a.near.cell.Y*12-1)
	switch one := a.near.centres[0].status; {
	case a.near.uniform && p.Y < one.level:
		return one.fluid, int(p.Y-floor) + 1
	case p.Y >= a.near.airFrom:
		return block.Air, int(p.Y-max(floor, a.near.airFrom)) + 1
	}
	return block.Air, 0
}

// gather makes a.near the neighbourhood of p.
func (a *aquifer) gather(p geom.Pos) {
	cell := geom.Pos{X: (p.X - 5) >> 4, Y: jmath.FloorDiv(p.Y+1, 12), Z: (p.Z - 5) >> 4}
	a.near = &a.neighbourhoods[cell.Y&(neighbourhoodsUp-1)<<2|cell.X&1<<1|cell.Z&1]
	if a.near.visit != a.visit || a.near.cell != cell {
		*a.near = a.neighbourhoodOf(cell)
	}
}

// wallHeight is how far above the higher of two levels their pressure can be more than 0.
const wallHeight = 5

func (a *aquifer) neighbourhoodOf(cell geom.Pos) neighbourhood {
	n := neighbourhood{cell: cell, visit: a.visit, airFrom: math.MaxInt32}
	for i := range int32(len(n.centres)) {
		n.centres[i] = a.centreOf(cell.Offset(i/6, i/2%3-1, i%2))
	}
	// Working out every status sooner than the game does is safe only if no cache can tell.
	if !a.shared {
		return n
	}
	first := a.statusOf(n.centres[0])
	lowest, highest := first.level, first.level
	n.uniform = true
	for _, c := range n.centres[1:] {
		s := a.statusOf(c)
		n.uniform = n.uniform && s == first
		lowest = min(lowest, s.level)
		highest = max(highest, s.level)
	}
	const farthest = 1 << 29 // past which the sums in pressure may overflow
	if n.uniform {
		n.airFrom = first.level
	} else if -farthest < lowest && highest < farthest {
		n.airFrom = highest + wallHeight
	}
	return n
}

// A rank orders centres by their squared distance. Of two that tie, the later is nearer.
type rank int32

func (r rank) distance() int32 { return int32(r >> 4) }
func (r rank) index() int      { return 15 - int(r&15) }

// rank returns the four centres nearest to p, nearest first.
func (n *neighbourhood) rank(p geom.Pos) [4]rank {
	const far = rank(math.MaxInt32)
	first, second, third, fourth := far, far, far, far
	for i, c := range &n.centres {
		d := c.at.Sub(p)
		r := rank((d.X*d.X+d.Y*d.Y+d.Z*d.Z)<<4 | int32(15-i))
		fourth = min(fourth, max(third, r))
		third = min(third, max(second, r))
		second = min(second, max(first, r))
		first = min(first, r)
	}
	return [4]rank{first, second, third, fourth}
}

// A wall is a block that may part two aquifers.
type wall struct {
	*aquifer
	at       geom.Pos
	noise    float64 // of the barrier function
	hasNoise bool
}

// pressure is above 0 between the levels of two statuses, and for a few blocks below.
func (w *wall) pressure(a, b status) float64 {
	y := w.at.Y
	if one, other := a.at(y), b.at(y); isLava(one) && isWater(other) || isWater(one) && isLava(other) {
		return 2
	}
	if a.level == b.level {
		return 0
	}
	fromMiddle := float64(y) + 0.5 - float64(float64(a.level+b.level)/2)
	inside := float64(float64(jmath.Abs(a.level-b.level))/2) - math.Abs(fromMiddle)
	var push float64
	switch {
	case fromMiddle > 0 && inside > 0:
		push = inside / 1.5
	case fromMiddle > 0:
		push = inside / 2.5
	case 3+inside > 0:
		push = (3 + inside) / 3
	default:
		push = (3 + inside) / 10
	}
	if push < -2 || push > 2 {
		return 2 * push
	}
	if !w.hasNoise {
		w.noise = float64(w.context.Point(w.barrier, w.at))
		w.hasNoise = true
	}
	return 2 * (w.noise + push)
}

func isLava(s block.State) bool  { return s.Is(block.Lava.Block()) }
func isWater(s block.State) bool { return s.Is(block.Water.Block()) }
