package plant

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
)

// coral is what the two shapes of coral share.
type coral struct {
	Feature *placement.Placed `doc:"What runs at each block of the shape. A branch ends where it is not placed."`
}

// line runs the feature at up to length cells from p toward d. It returns the
// first cell that was not filled, and whether that is past the end.
func (f *coral) line(c *placement.Context, p geom.Pos, d geom.Direction, length int32) (next geom.Pos, whole bool) {
	for range length {
		if !c.Place(f.Feature, p) {
			return p, false
		}
		p = p.Side(d)
	}
	return p, true
}

type coralTree struct {
	codec.Def
	coral
}

func (f *coralTree) Place(c *placement.Context, origin geom.Pos) bool {
	fork, whole := f.line(c, origin, geom.Up, c.Rand.Between(1, 3))
	if !whole {
		c.Note("the trunk is cut short, so no branch grows", fork)
		return true
	}
	branches := c.Rand.Between(2, 4)
	sides := geom.Horizontals
	random.Shuffle(c.Rand, sides[:])
	for _, side := range sides[:branches] {
		f.branch(c, fork.Side(side), side)
	}
	return true
}

// branch rises from p, and leans outward after its first block and then now and again.
func (f *coralTree) branch(c *placement.Context, p geom.Pos, outward geom.Direction) {
	straight := 0
	for i := range c.Rand.Between(2, 6) {
		if !c.Place(f.Feature, p) {
			return
		}
		p = p.Up(1)
		straight++
		if i == 0 || straight >= 2 && c.Rand.Float() < 0.25 {
			p, straight = p.Side(outward), 0
		}
	}
}

type coralClaw struct {
	codec.Def
	coral
}

func (f *coralClaw) Place(c *placement.Context, origin geom.Pos) bool {
	if !c.Place(f.Feature, origin) {
		return false
	}
	forward := random.Pick(c.Rand, geom.Horizontals[:])
	fingers := c.Rand.Between(2, 3)
	sides := [...]geom.Direction{forward, forward.Clockwise(), forward.CounterClockwise()}
	random.Shuffle(c.Rand, sides[:])
	for _, side := range sides[:fingers] {
		f.finger(c, origin.Side(side), side, forward)
	}
	return true
}

// finger leaves the palm toward side, and then bends forward. The bent part
// grows even if the first part could not.
func (f *coralClaw) finger(c *placement.Context, p geom.Pos, side, forward geom.Direction) {
	baseLength := c.Rand.Between(1, 2)
	heading, shortestTip := side, int32(2)
	if side != forward {
		p, shortestTip = p.Up(1), 3
		heading = random.Pick(c.Rand, []geom.Direction{side, geom.Up})
	}
	tipLength := shortestTip + c.Rand.IntN(3)

	p, _ = f.line(c, p, heading, baseLength)
	p = p.Toward(heading, -1).Up(1)
	for range tipLength {
		p = p.Side(forward)
		if !c.Place(f.Feature, p) {
			return
		}
		if c.Rand.Float() < 0.25 {
			p = p.Up(1)
		}
	}
}
