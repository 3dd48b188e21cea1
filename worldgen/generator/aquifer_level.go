package generator

import (
	"math"

	"hzsh/worldgen/block"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
)

// A status is a fluid, and the first y above it.
type status struct {
	level int32
	fluid block.State
}

func (s status) at(y int32) block.State {
	if y < s.level {
		return s.fluid
	}
	return block.Air
}

const (
	lavaLevel = -54    // of the lava at the bottom of every dimension
	dryLevel  = -32512 // of an aquifer that holds nothing
)

// The sea is what fills a dimension where no aquifer decides.
type sea struct {
	water     status
	lavaBelow int32
}

func newSea(level int32, fluid block.State) sea {
	return sea{status{level, fluid}, min(lavaLevel, level)}
}

func (s sea) status(y int32) status {
	if y < s.lavaBelow {
		return status{lavaLevel, block.Lava}
	}
	return s.water
}

// aquiferRules are the aquifers' functions, bound to a seed.
type aquiferRules struct {
	barrier, floodedness, spread, lava, exclusion, surface density.Root
	streams                                                random.Positional
}

func (f *aquiferFunctions) bind(b *density.Builder) *aquiferRules {
	return &aquiferRules{
		barrier:     b.AddPointwise(f.Barrier),
		floodedness: b.AddPointwise(f.FluidLevelFloodedness),
		spread:      b.AddPointwise(f.FluidLevelSpread),
		lava:        b.AddPointwise(f.Lava),
		exclusion:   b.AddPointwise(f.Exclusion),
		surface:     b.AddPointwise(f.SurfaceLevel),
		streams:     b.Random().Named("minecraft:aquifer"),
	}
}

// stable reports whether surfaces and statuses are the same from whichever chunk they are asked for.
func (r *aquiferRules) stable() bool {
	return r.surface.OneWay() && r.surface.Stable() &&
		r.barrier.Stable() && r.floodedness.Stable() && r.spread.Stable() && r.lava.Stable() && r.exclusion.Stable()
}

// Surfaces and centres are kept in tables that wrap round. They are much wider than
// what one chunk needs, so nothing is lost while it is being made.
const (
	surfacesAcross = 128
	centresAcross  = 16
)

type surfaceEntry struct {
	epoch   uint32
	x, z, y int32
}

func (a *aquifer) surfaceSlot(x, z int32) *surfaceEntry {
	return &a.surfaces[x>>2&(surfacesAcross-1)*surfacesAcross+z>>2&(surfacesAcross-1)]
}

// surfaceAt returns the rough height of the ground, which is known for every fourth column.
func (a *aquifer) surfaceAt(x, z int32) int32 {
	x, z = x&^3, z&^3
	e := a.surfaceSlot(x, z)
	if e.epoch != a.epoch || e.x != x || e.z != z {
		*e = surfaceEntry{a.epoch, x, z, jmath.Floor(a.context.Point(a.surface, geom.Pos{X: x, Z: z}))}
	}
	return e.y
}

// highestSurface looks over a chunk and a margin around it. The game asks for that as a volume.
func (a *aquifer) highestSurface(pos geom.ChunkPos) int32 {
	const across = 11
	grid := geom.Grid{
		Start: pos.Corner(0).Offset(-16, 0, -16),
		Count: geom.Pos{X: across, Y: 1, Z: across},
		Step:  geom.Pos{X: 4, Y: 1, Z: 4},
	}
	if !a.shared {
		a.opening = a.context.Volume(a.surface, grid, a.opening)
	}
	highest := int32(math.MinInt32)
	for i := range int32(across * across) {
		p := grid.At(geom.Pos{X: i % across, Z: i / across})
		if !a.shared {
			*a.surfaceSlot(p.X, p.Z) = surfaceEntry{a.epoch, p.X, p.Z, jmath.Floor(a.opening[i])}
		}
		highest = max(highest, a.surfaceAt(p.X, p.Z))
	}
	return highest
}

// A centre is that of one cell of aquifers.
type centre struct {
	epoch     uint32
	cell, at  geom.Pos
	status    status
	hasStatus bool
}

func (a *aquifer) centreOf(cell geom.Pos) *centre {
	const layer = centresAcross * centresAcross
	level := jmath.FloorMod(cell.Y, int32(len(a.centres)/layer))
	c := &a.centres[level*layer+cell.X&(centresAcross-1)*centresAcross+cell.Z&(centresAcross-1)]
	if c.epoch != a.epoch || c.cell != cell {
		a.streams.Restart(&a.rand, cell)
		x := cell.X*16 + a.rand.IntN(10)
		y := cell.Y*12 + a.rand.IntN(9)
		z := cell.Z*16 + a.rand.IntN(10)
		*c = centre{epoch: a.epoch, cell: cell, at: geom.Pos{X: x, Y: y, Z: z}}
	}
	return c
}

func (a *aquifer) statusOf(c *centre) status {
	if !c.hasStatus {
		c.status = a.statusAt(c.at)
		c.hasStatus = true
	}
	return c.status
}

// probes are the columns whose surface a centre looks at, in chunks from it.
var probes = [...]geom.ChunkPos{
	{X: 0, Z: 0},
	{X: -2, Z: -1}, {X: -1, Z: -1}, {X: 0, Z: -1}, {X: 1, Z: -1},
	{X: -3, Z: 0}, {X: -2, Z: 0}, {X: -1, Z: 0}, {X: 1, Z: 0},
	{X: -2, Z: 1}, {X: -1, Z: 1}, {X: 0, Z: 1}, {X: 1, Z: 1},
}

// statusAt works out the status of a centre. One that is above the ground, or not far
// below a sea floor nearby, is part of the sea.
func (a *aquifer) statusAt(p geom.Pos) status {
	global := a.sea.status(p.Y)
	lowest, underSea := int32(math.MaxInt32), false
	for i, probe := range probes {
		surface := a.surfaceAt(p.X+probe.X*16, p.Z+probe.Z*16)
		ground := surface + 8
		if i == 0 && p.Y-12 > ground {
			return global
		}
		above := a.sea.status(ground)
		wet := !above.at(ground).IsAir()
		if wet && p.Y+12 > ground {
			return above
		}
		underSea = underSea || i == 0 && wet
		lowest = min(lowest, surface)
	}
	s := status{a.levelAt(p, global, lowest, underSea), global.fluid}
	if s.level <= -10 && s.level != dryLevel && s.fluid != block.Lava {
		region := geom.Pos{X: p.X >> 6, Y: jmath.FloorDiv(p.Y, 40), Z: p.Z >> 6}
		if math.Abs(float64(a.context.Point(a.lava, region))) > 0.3 {
			s.fluid = block.Lava
		}
	}
	return s
}

// levelAt decides whether a centre is as full as the sea, part full or dry. Just under a sea, more are full.
func (a *aquifer) levelAt(p geom.Pos, global status, lowestSurface int32, underSea bool) int32 {
	if a.context.Point(a.exclusion, p) > 0 {
		return dryLevel
	}
	depth := 1.0
	if underSea {
		depth = jmath.Clamp(float64(lowestSurface+8-p.Y)/64, 0, 1)
	}
	floodedness := jmath.Clamp(float64(a.context.Point(a.floodedness, p)), -1, 1)
	switch {
	case floodedness > -0.3+float64(depth*1.1):
		return global.level
	case floodedness > -0.8+float64(depth*1.2000000000000002):
		region := geom.Pos{X: p.X >> 4, Y: jmath.FloorDiv(p.Y, 40), Z: p.Z >> 4}
		spread := float64(a.context.Point(a.spread, region) * 10)
		return min(lowestSurface, 40*region.Y+20+3*jmath.Floor(spread/3))
	}
	return dryLevel
}
