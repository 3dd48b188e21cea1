package sculk

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

func (r *round) veinsFrom(p geom.Pos) *spreader {
	return &spreader{Region: r.Region, block: vein, from: p}
}

// spreadVeins grows veins from a charge in host, and reports whether any grew.
func (r *round) spreadVeins(c *charge, host block.State) bool {
	veins := r.veinsFrom(c.pos)
	if !conducts(host) {
		if c.carrier.Is(vein) && survival.HasFace(c.carrier) {
			return r.regrow(c, host)
		}
		veins.inPlace = c.fresh
	}
	return veins.spreadAll(host)
}

// regrow restores the vein that withered under a charge, on the faces that still give a grip.
func (r *round) regrow(c *charge, host block.State) bool {
	if !host.IsAir() && host.Fluid().Fluid() != block.WaterFluid {
		return false
	}
	s := vein.Default().WithBool(block.Waterlogged, !host.Fluid().IsEmpty())
	for _, d := range geom.Directions {
		s = s.WithBool(block.Side(d), covers(c.carrier, d) && survival.Grips(r.Region, c.pos, d))
	}
	if !survival.HasFace(s) {
		return false
	}
	r.Set(c.pos, s, world.Updated)
	return true
}

func (r *round) spendInVein(c *charge) {
	if r.spreading && r.convert(c.pos) {
		c.amount--
	} else if r.Rand.IntN(decayRate) == 0 {
		c.amount /= 2
	}
}

// convert turns a random block under the vein at p into sculk, if there is one to turn.
func (r *round) convert(p geom.Pos) bool {
	s := r.Block(p)
	for _, d := range shuffledDirections(r.Rand) {
		target := p.Side(d)
		if !covers(s, d) || !r.Tags.Has(tag.SculkReplaceableWorldGen, r.Block(target)) {
			continue
		}
		r.Set(target, sculk.Default(), world.Updated)
		r.veinsFrom(target).spreadAll(sculk.Default())
		for _, side := range geom.Directions {
			if side != d.Opposite() {
				r.wither(r.Block(target.Side(side)), target.Side(side))
			}
		}
		return true
	}
	return false
}

// wither takes the faces that lie on sculk off s, if it is a vein, and writes it
// at p. A charge passes the state that it read at the start of its turn, and so
// undoes any face that was added since.
func (r *round) wither(s block.State, p geom.Pos) {
	if !s.Is(vein) {
		return
	}
	for _, d := range geom.Directions {
		if covers(s, d) && r.Block(p.Side(d)).Is(sculk) {
			s = s.WithBool(block.Side(d), false)
		}
	}
	switch {
	case survival.HasFace(s):
	case r.Fluid(p).IsEmpty():
		s = block.Air
	default:
		s = block.Water
	}
	r.Set(p, s, world.Updated)
}

// feeds reports whether s is a vein on a block that could become sculk. The game
// asks the narrower tag here, not the one that convert uses.
func (r *round) feeds(s block.State, p geom.Pos) bool {
	if !s.Is(vein) {
		return false
	}
	for _, d := range geom.Directions {
		if covers(s, d) && r.Tags.Has(tag.SculkReplaceable, r.Block(p.Side(d))) {
			return true
		}
	}
	return false
}
