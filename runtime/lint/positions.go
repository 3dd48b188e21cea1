package lint

import (
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// Positions sums up all the positions that come to one point of a placed feature
// in one chunk.
type Positions struct {
	X, Z  value.Histogram // from the chunk's corner
	Count float64         // the mean number of positions

	Filtered bool // something that looks at blocks may have dropped some
	Unknown  bool // a modifier may have done anything to them
	Lifted   bool // an offset or a scan may have raised y
	Blocked  bool // none gets so far, whatever Count says; see Flow.Running

	Height  placement.Modifier // the last to set y; nil while y is the bottom of the world
	Mover   placement.Modifier // the last to change x or z
	Escaper placement.Modifier // the first to take a position out of the write zone
	Repeats []Repeat           // all since the top, in order

	Stack   Stack
	Footing Footing
	Ground  Ground
	Facts   []Fact // about the blocks around each position

	// spread says that a modifier has scattered them over the chunk, or has
	// arranged them on purpose.
	spread bool
	// biomeTest is the biome filter that came too early, or else the latest one.
	biomeTest biomeTest
}

// A Repeat is a modifier that multiplies positions, with its mean factor.
type Repeat struct {
	Modifier placement.Modifier
	Times    float64
}

// A Stack is the positions that share one column.
type Stack struct {
	Size    float64
	Maker   placement.Modifier // the first to repeat a position since x or z last varied, or nil
	Columns float64            // how many positions there were before Maker

	tall bool // heights have since been drawn at random, which spreads it along the column
}

var noStack = Stack{Size: 1}

// A Footing is where positions stand, if that is a fixed distance above a heightmap.
type Footing struct {
	Known     bool
	Heightmap world.Heightmap
	Above     int32 // from the heightmap's first free block
}

// The write zone is the 3 by 3 chunks around the one being decorated. These are
// its bounds along x and z, from that chunk's corner.
const ZoneLow, ZoneHigh = -16, 31

// chunkCorner returns the one position with which decoration starts a placed feature.
func chunkCorner() Positions {
	return Positions{X: value.Exactly(0), Z: value.Exactly(0), Count: 1, Stack: noStack}
}

// Box returns the box around the positions, from the chunk's corner. Its y is 0.
func (p Positions) Box() geom.Box {
	return geom.Between(geom.Pos{X: p.X.Low(), Z: p.Z.Low()}, geom.Pos{X: p.X.High(), Z: p.Z.High()})
}

// ChanceOutside returns the chance that a box around one of the positions reaches
// below low or above high, along x or z.
func (p Positions) ChanceOutside(around geom.Box, low, high int32) float64 {
	x := p.X.Within(low-around.Min.X, high-around.Max.X)
	z := p.Z.Within(low-around.Min.Z, high-around.Max.Z)
	return 1 - float64(x*z)
}

// MayLeaveBottom reports whether any position may be above the bottom layer of the world.
func (p Positions) MayLeaveBottom() bool { return p.Height != nil || p.Lifted || p.Unknown }

// through returns what a modifier makes of the positions.
func (p Positions) through(m placement.Modifier) Positions {
	traits := placement.TraitsOfModifier(m)
	p.Footing = p.Footing.after(traits)
	p.Ground = p.Ground.after(traits)
	p.Facts = factsAfter(p.Facts, traits)
	p.Blocked = p.Blocked || isDeadEnd(traits)
	if len(traits.OneOf) > 0 {
		return p.throughOneOf(traits.OneOf)
	}
	if traits.ChecksListing || traits.Requires != nil && AsksBiome(traits.Requires) {
		p.testBiome(m)
	}
	p.Unknown = p.Unknown || traits.Unknown
	p.Filtered = p.Filtered || traits.Filters
	p.Lifted = p.Lifted || traits.Scans
	p.spread = p.spread || traits.Arranges
	p.changeCount(m, traits)
	p.changePlace(m, traits)
	return p
}

func (p *Positions) changeCount(m placement.Modifier, traits placement.ModifierTraits) {
	if traits.Repeats != nil {
		p.repeat(m, *traits.Repeats)
	}
	if traits.Keeps != nil {
		p.multiply(*traits.Keeps)
	}
	if traits.Off || traits.Requires != nil && predicate.TraitsOf(traits.Requires).Never {
		p.Count = 0
	}
}

func (p *Positions) changePlace(m placement.Modifier, traits placement.ModifierTraits) {
	if traits.Fixed {
		p.replace(m, traits.Positions)
		return
	}
	if traits.Scatters {
		p.scatter(m)
	}
	if traits.Offset != nil {
		p.offset(m, *traits.Offset)
	}
	if traits.SetsHeight {
		p.Height = m
		p.Stack.tall = p.Stack.Maker != nil && traits.Heights != nil
		p.biomeTest.heightSetBy(m)
	}
}

func (p *Positions) repeat(m placement.Modifier, times float64) {
	if p.Stack.Maker == nil && times > 1 {
		p.Stack.Maker = m
		p.Stack.Columns = p.Count
	}
	p.Repeats = append(slices.Clip(p.Repeats), Repeat{m, times})
	p.multiply(times)
}

func (p *Positions) multiply(factor float64) {
	p.Count *= factor
	if p.Stack.Maker != nil {
		p.Stack.Size *= factor
	}
}

// move adds to x and z. The modifier is nil if a feature makes the move.
func (p *Positions) move(m placement.Modifier, dx, dz value.Histogram) {
	p.X = p.X.Plus(dx)
	p.Z = p.Z.Plus(dz)
	if dx.Varies() || dz.Varies() {
		p.Stack = noStack
	}
	if m == nil {
		return
	}
	if !dx.IsZero() || !dz.IsZero() {
		p.Mover = m
	}
	if p.Escaper == nil && p.ChanceOutside(geom.Box{}, ZoneLow, ZoneHigh) > 0 {
		p.Escaper = m
	}
}

func (p *Positions) scatter(m placement.Modifier) {
	across := value.Evenly(0, 15)
	p.move(m, across, across)
	p.spread = true
	p.biomeTest.scatteredBy(m)
}

func (p *Positions) offset(m placement.Modifier, by placement.Offset) {
	p.move(m, by.X, by.Z)
	p.Lifted = p.Lifted || by.Y.High() > 0
	// Positions that start at one height and are spread only along y make a column on purpose.
	if by.Y.Varies() && !p.Stack.tall {
		p.Stack = noStack
	}
}

// replace follows the chunks that hold one of a list of positions.
func (p *Positions) replace(m placement.Modifier, list []geom.Pos) {
	p.X = value.Histogram{}
	p.Z = value.Histogram{}
	for _, pos := range list {
		p.X.Add(pos.X&15, 1/float64(len(list)))
		p.Z.Add(pos.Z&15, 1/float64(len(list)))
	}
	if len(list) == 0 {
		p.Count = 0
	}
	p.Height = m
	p.Stack = noStack
}

// throughOneOf blends what each of some equally likely modifiers makes of the positions.
func (p Positions) throughOneOf(choices []placement.Modifier) Positions {
	var outcomes []Positions
	total := 0.0
	for _, m := range choices {
		outcome := p.through(m)
		outcomes = append(outcomes, outcome)
		total += outcome.Count
	}
	mixed := p
	mixed.Count = total / float64(len(outcomes))
	if total == 0 {
		return mixed
	}
	mixed.X = value.Histogram{}
	mixed.Z = value.Histogram{}
	for _, outcome := range outcomes {
		mixed.X.Blend(outcome.X, outcome.Count/total)
		mixed.Z.Blend(outcome.Z, outcome.Count/total)
		mixed.Unknown = mixed.Unknown || outcome.Unknown
		mixed.Filtered = mixed.Filtered || outcome.Filtered
		mixed.Lifted = mixed.Lifted || outcome.Lifted
		mixed.Ground.Tested = mixed.Ground.Tested || outcome.Ground != p.Ground
		mixed.spread = mixed.spread || outcome.spread
		if mixed.Escaper == nil {
			mixed.Escaper = outcome.Escaper
		}
		if mixed.Height == nil {
			mixed.Height = outcome.Height
		}
		if outcome.Mover != p.Mover {
			mixed.Mover = outcome.Mover
			mixed.Stack = noStack
		}
	}
	return mixed
}

// inside returns the positions that a feature which writes blocks gives to the
// placed features nested in it.
func (p Positions) inside(traits placement.FeatureTraits) Positions {
	p.Filtered = true
	p = p.disturbed()
	if bed := traits.Bed; bed != nil {
		p.Facts = []Fact{{Offset: bed.Side.Step(), Laid: bed.Blocks}}
	}
	if traits.Density == nil || traits.Radius == nil {
		return p
	}
	side := float64(2*traits.Radius.Mean()) + 1
	p.Count *= side * side * *traits.Density

	const maxReach = 128 // far outside the write zone, and still cheap to follow
	reach := min(max(traits.Radius.High(), 0), maxReach)
	across := value.Evenly(-reach, reach)
	p.move(nil, across, across)
	return p
}

// disturbed returns the positions once a feature has run at them, which may have
// tested their ground, or changed it.
func (p Positions) disturbed() Positions {
	p.Footing = Footing{}
	p.Facts = nil
	p.Ground.Tested = true
	return p
}

// after returns the footing once a modifier has run.
func (f Footing) after(traits placement.ModifierTraits) Footing {
	switch offset := traits.Offset; {
	case traits.LandsOn != nil:
		return Footing{Known: true, Heightmap: *traits.LandsOn}
	case movesUnpredictably(traits):
		return Footing{}
	case offset == nil:
		return f
	case offset.X.IsZero() && offset.Z.IsZero() && !offset.Y.Varies():
		f.Above += offset.Y.Low()
		return f
	}
	return Footing{}
}
