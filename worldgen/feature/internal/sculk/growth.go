package sculk

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

type growth struct {
	codec.Def
	Block             block.Block    `doc:"What grows: glow_lichen or sculk_vein."`
	SearchRange       int32          `default:"10" range:"1..64" doc:"Has no effect: the game's search never gets further than one block from the origin."`
	CanPlaceOnFloor   bool           `default:"false" doc:"Whether it may start on a floor."`
	CanPlaceOnCeiling bool           `default:"false" doc:"Whether it may start on a ceiling."`
	CanPlaceOnWall    bool           `default:"false" doc:"Whether it may start on a wall."`
	ChanceOfSpreading float32        `default:"0.5" range:"0..1" doc:"The chance that it spreads to a second face, on any block that gives a grip."`
	CanBePlacedOn     codec.BlockSet `doc:"The blocks that it may start on."`

	sides []geom.Direction
}

// Prepare implements codec.Preparer.
func (f *growth) Prepare(d *codec.Decoder) {
	if f.Block != glowLichen && f.Block != vein {
		d.RejectField("block", "got %s, want %s or %s", f.Block, glowLichen, vein)
	}
	if f.CanPlaceOnCeiling {
		f.sides = append(f.sides, geom.Up)
	}
	if f.CanPlaceOnFloor {
		f.sides = append(f.sides, geom.Down)
	}
	if f.CanPlaceOnWall {
		f.sides = append(f.sides, geom.Horizontals[:]...)
	}
}

func isOpen(s block.State) bool { return s.IsAir() || s.Is(water) }

func (f *growth) Place(c *placement.Context, origin geom.Pos) bool {
	here := c.Block(origin)
	if !isOpen(here) {
		return c.Refuse("the origin is neither air nor water", origin)
	}
	var first, second [6]geom.Direction
	sides := append(first[:0], f.sides...)
	random.Shuffle(c.Rand, sides)
	if f.attach(c, origin, here, sides) {
		return true
	}
	for _, step := range sides {
		onward := second[:0]
		for _, side := range f.sides {
			if side != step.Opposite() {
				onward = append(onward, side)
			}
		}
		random.Shuffle(c.Rand, onward)
		// The game tries this one cell search_range times, always with the same outcome.
		p := origin.Side(step)
		if s := c.Block(p); (isOpen(s) || s.Is(f.Block)) && f.attach(c, p, s, onward) {
			return true
		}
	}
	return c.GiveUp("nothing to grow on within two blocks", origin)
}

// attach grows at p, which holds old. Only the first side with a fitting block
// is tried.
func (f *growth) attach(c *placement.Context, p geom.Pos, old block.State, sides []geom.Direction) bool {
	for _, side := range sides {
		if !f.CanBePlacedOn.Has(c.Block(p.Side(side))) {
			continue
		}
		s := spreader{Region: c.Region, block: f.Block, from: p}
		covered, ok := s.covering(old, face{p, side})
		if !ok {
			return false
		}
		c.Set(p, covered, world.Updated)
		c.Mark(p)
		if c.Rand.Float() < f.ChanceOfSpreading {
			s.spreadOnce(covered, side)
		}
		return true
	}
	return false
}
