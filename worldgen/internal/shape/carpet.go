package shape

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/world"
)

var (
	mossyCarpet = block.MustState("pale_moss_carpet")
	bareTopper  = mossyCarpet.WithBool(block.Bottom, false)
)

// PlaceMossyCarpet writes pale moss carpet at p, climbing the walls beside it.
// Each wall that goes on above p has an even chance, drawn from the region's
// second stream, that the moss does too.
func PlaceMossyCarpet(r *world.Region, p geom.Pos, flags world.Flags) {
	base := withCarpetSides(r, mossyCarpet, p, true)
	r.Set(p, base, flags)
	if topper := carpetTopper(r, p.Up(1)); !topper.IsAir() {
		r.Set(p.Up(1), topper, flags)
		r.Set(p, withCarpetSides(r, base, p, true), flags)
	}
}

// carpetTopper returns the moss to put on the walls at p, or air for none.
func carpetTopper(r *world.Region, p geom.Pos) block.State {
	there := r.Block(p)
	if !isTopper(there) && !there.Replaceable() {
		return block.Air
	}
	topper := withCarpetSides(r, bareTopper, p, true)
	for _, d := range geom.Horizontals {
		if hasWallSide(topper, d) && !r.LevelRand().Bool() {
			topper = with(topper, block.WallSide(d), "none")
		}
	}
	if topper == bareTopper || topper == there {
		return block.Air
	}
	return topper
}

func isTopper(s block.State) bool { return s.Is(mossyCarpet.Block()) && !s.Bool(block.Bottom) }

// hasWallSide reports whether a wall or pale moss carpet reaches toward d.
func hasWallSide(s block.State, d geom.Direction) bool { return s.Value(block.WallSide(d)) != "none" }

// withCarpetSides fits the carpet s to the walls around p. A topper gains new
// sides only if it is spreading; a carpet with a bottom always does.
func withCarpetSides(r *world.Region, s block.State, p geom.Pos, spreading bool) block.State {
	hasBottom := s.Bool(block.Bottom)
	above, below := lazyBlock{pos: p.Up(1)}, lazyBlock{pos: p.Down(1)}
	for _, d := range geom.Horizontals {
		height := s.Value(block.WallSide(d))
		if !survival.Grips(r, p, d) {
			height = "none"
		} else if spreading || hasBottom || height == "low" {
			height = "low"
			if over := above.get(r); isTopper(over) && hasWallSide(over, d) {
				height = "tall"
			}
			if !hasBottom && below.get(r).Is(s.Block()) && !hasWallSide(below.get(r), d) {
				height = "none"
			}
		}
		s = with(s, block.WallSide(d), height)
	}
	return s
}

// lazyBlock is a block that is read when first needed, and only then.
type lazyBlock struct {
	pos   geom.Pos
	state block.State
	read  bool
}

func (b *lazyBlock) get(r *world.Region) block.State {
	if !b.read {
		b.state, b.read = r.Block(b.pos), true
	}
	return b.state
}

func (c change) mossyCarpet() block.State {
	if !c.survives() {
		return block.Air
	}
	if s := withCarpetSides(c.r, c.state, c.pos, false); s != bareTopper {
		return s
	}
	return block.Air
}
