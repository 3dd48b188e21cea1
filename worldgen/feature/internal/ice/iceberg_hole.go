package ice

import (
	"math"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// cutHole carves an elliptical shaft, open above the water and flooded below it.
func (b *berg) cutHole() {
	r := b.Rand
	signX := b.drawSign()
	signZ := b.drawSign()
	x := b.drawHoleOffset()
	z := b.drawHoleOffset()
	angle := b.angle + math.Pi/2
	if b.elliptical {
		x = r.IntN(b.outline.major - 5)
		z = x
	} else {
		angle = drawAngle(r)
	}
	hole := turned(angle)
	hole.x, hole.z = signX*x, signZ*z

	for y := range b.height - 3 {
		b.carve(hole, y, domeRadius(r, y, b.height, b.width))
	}
	// The game draws the shaft's depth anew for each layer.
	for down := int32(1); down < b.height-r.IntN(5); down++ {
		b.carve(hole, -down, keelRadius(r, down, b.height, b.width))
	}
}

func (b *berg) drawSign() int32 {
	if b.Rand.Bool() {
		return -1
	}
	return 1
}

// drawHoleOffset puts the hole near the centre or near the edge.
func (b *berg) drawHoleOffset() int32 {
	half := b.width / 2
	near := b.Rand.IntN(max(half-2, 1))
	if b.Rand.Bool() {
		return half + 1 - b.Rand.IntN(max(b.width-half-1, 1))
	}
	return near
}

// carve clears one layer of the hole. It looks only at a square around the
// berg's centre, so a hole that is off centre is cut short.
func (b *berg) carve(hole ellipse, y, radius int32) {
	hole.major = radius + 1 + b.outline.major/3
	hole.minor = min(radius-3, 3) + b.outline.minor/2 - 1
	for x := -hole.major; x < hole.major; x++ {
		for z := -hole.major; z < hole.major; z++ {
			if p := b.centre.Offset(x, y, z); hole.excess(x, z) < 0 && isBerg(b.Block(p)) {
				b.melt(p, y < 0)
			}
		}
	}
}

func (b *berg) melt(p geom.Pos, submerged bool) {
	if submerged {
		b.Set(p, block.Water, world.Updated)
		return
	}
	b.Set(p, block.Air, world.Updated)
	if b.Block(p.Up(1)).Is(snowLayer) {
		b.Set(p.Up(1), block.Air, world.Updated)
	}
}
