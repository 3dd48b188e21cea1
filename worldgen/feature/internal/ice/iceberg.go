package ice

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

const (
	maxBergWidth = 11
	maxBergDepth = 18
)

type iceberg struct {
	codec.Def
	State block.State `doc:"What it is made of. Only packed ice, blue ice and snow blocks are smoothed and hollowed."`
}

// A berg is one iceberg being built. Its y counts from sea level.
type berg struct {
	*placement.Context
	centre               geom.Pos
	ice                  block.State
	snowy, elliptical    bool
	angle                float64
	outline              ellipse // drawn even for a round one, whose hole it shapes
	height, depth, width int32
}

func (f *iceberg) Place(c *placement.Context, origin geom.Pos) bool {
	if !c.Spend(4 * maxBergWidth * maxBergWidth * 64) { // its columns, at their tallest
		return false
	}
	b := berg{Context: c, centre: origin.AtY(c.SeaLevel()), ice: f.State}
	b.drawShape()
	b.eachColumn(b.raise)
	b.smooth()
	b.eachColumn(b.sink)
	wholeChance := 0.7
	if b.elliptical {
		wholeChance = 0.1
	}
	if c.Rand.Double() > wholeChance {
		b.cutHole()
	}
	return true
}

func (b *berg) drawShape() {
	r := b.Rand
	b.snowy = r.Double() > 0.7
	b.angle = drawAngle(r)
	b.outline = turned(b.angle)
	b.outline.major = maxBergWidth - r.IntN(5)
	b.outline.minor = 3 + r.IntN(3)
	b.elliptical = r.Double() > 0.7
	if b.elliptical {
		b.height = 6 + r.IntN(6)
	} else {
		b.height = 3 + r.IntN(15)
		if r.Double() > 0.9 {
			b.height += 7 + r.IntN(19)
		}
	}
	b.depth = min(b.height+r.IntN(11), maxBergDepth)
	b.width = min(b.height+r.Difference(7, 5), maxBergWidth)
}

// eachColumn stops one short of the east and south edges, as the game does.
func (b *berg) eachColumn(build func(x, z int32)) {
	reach := int32(maxBergWidth)
	if b.elliptical {
		reach = b.outline.major
	}
	for x := -reach; x < reach; x++ {
		for z := -reach; z < reach; z++ {
			build(x, z)
		}
	}
}

// raise builds a column above the water. A round berg draws a radius for every cell.
func (b *berg) raise(x, z int32) {
	for y := range b.height {
		at := geom.Pos{X: x, Y: y, Z: z}
		if b.elliptical {
			layer := b.outline
			layer.minor -= max(4-(b.height-y), 0) // the top three layers form a ridge
			b.fillEllipse(at, layer, b.height)
		} else if radius := domeRadius(b.Rand, y, b.height, b.width); x < radius {
			b.fillCircle(at, radius, b.height)
		}
	}
}

// sink builds a column under the water. The radius cuts an elliptical berg off
// on its east side alone.
func (b *berg) sink(x, z int32) {
	for down := int32(1); down < b.depth; down++ {
		at := geom.Pos{X: x, Y: -down, Z: z}
		switch radius := keelRadius(b.Rand, down, b.depth, b.width); {
		case x >= radius:
		case b.elliptical:
			layer := b.outline
			layer.major = jmath.Ceil(float32(layer.major) * (1 - float32(down*down)/float32(b.depth*8)))
			b.fillEllipse(at, layer, b.depth)
		default:
			b.fillCircle(at, radius, b.depth)
		}
	}
}

func (b *berg) fillEllipse(at geom.Pos, layer ellipse, span int32) {
	if excess := layer.excess(at.X, at.Z); excess < 0 && !b.chipped(excess, -0.5) {
		b.freeze(at, span)
	}
}

func (b *berg) fillCircle(at geom.Pos, radius, span int32) {
	jitter := 10 * jmath.Clamp(b.Rand.Float(), 0.2, 0.8) / float32(radius)
	excess := float64(jitter) + float64(at.X*at.X) + float64(at.Z*at.Z) - float64(radius*radius)
	if excess < 0 && !b.chipped(excess, float64(-6-b.Rand.IntN(3))) {
		b.freeze(at, span)
	}
}

// chipped leaves out one in ten of the cells near the surface.
func (b *berg) chipped(excess, skin float64) bool { return excess > skin && b.Rand.Double() > 0.9 }

// freeze writes one cell, in a part of the berg that spans so many layers.
func (b *berg) freeze(at geom.Pos, span int32) {
	p := b.centre.Add(at)
	old := b.Block(p)
	if !old.IsAir() && !old.Is(snowBlock) && old != Ice && !old.Is(water) {
		return
	}
	bare, unevenness := false, span/2
	if b.elliptical {
		bare, unevenness = b.Rand.Double() <= 0.05, span/3
	}
	s := b.ice
	if b.snowy && !old.Is(water) {
		snowDepth := float64(b.Rand.IntN(max(unevenness, 1))) + float64(float64(span)*0.6)
		if float64(span-at.Y) <= snowDepth && !bare {
			s = snowBlock.Default()
		}
	}
	b.Set(p, s, world.Updated)
}

func isBerg(s block.State) bool { return s.Is(packedIce) || s.Is(snowBlock) || s.Is(blueIce) }

// smooth removes what overhangs or sticks out, above the water.
func (b *berg) smooth() {
	reach := b.width / 2
	if b.elliptical {
		reach = b.outline.major
	}
	for x := -reach; x <= reach; x++ {
		for z := -reach; z <= reach; z++ {
			for y := range b.height + 1 {
				b.trim(b.centre.Offset(x, y, z))
			}
		}
	}
}

func (b *berg) trim(p geom.Pos) {
	switch s := b.Block(p); {
	case !isBerg(s) && !s.Is(snowLayer):
	case b.IsAir(p.Down(1)):
		b.Set(p, block.Air, world.Updated)
		b.Set(p.Up(1), block.Air, world.Updated)
	case isBerg(s) && b.exposedSides(p) >= 3:
		b.Set(p, block.Air, world.Updated)
	}
}

func (b *berg) exposedSides(p geom.Pos) (sides int) {
	for _, d := range [...]geom.Direction{geom.West, geom.East, geom.North, geom.South} {
		if !isBerg(b.Block(p.Side(d))) {
			sides++
		}
	}
	return sides
}
