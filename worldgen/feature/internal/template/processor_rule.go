package template

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/random"
)

type ruleList struct {
	codec.Def
	Rules []rule `doc:"Tried in order, until one matches."`
}

type rule struct {
	InputPredicate      predicate.Rule `doc:"Tests the structure's block."`
	LocationPredicate   predicate.Rule `doc:"Tests the block that is in the world."`
	OutputState         block.State    `doc:"What is placed if all three tests pass. It is turned with the structure."`
	PositionPredicate   positionTest   `default:"{'predicate_type':'minecraft:always_true'}" lenient:"true" doc:"Tests the distance from the structure's origin."`
	BlockEntityModifier dataModifier   `default:"{'type':'minecraft:passthrough'}" lenient:"true" doc:"What becomes of the block's data."`

	readsWorld bool
}

// Prepare notes whether the rule looks at the world, which the game spares itself for always_true.
func (r *rule) Prepare(*codec.Decoder) {
	r.readsWorld = r.LocationPredicate.Meta().Type() != predicate.Rules.Lookup("always_true")
}

func (r *rule) matches(p *piece, c cell, rand *random.Stream) bool {
	if !r.InputPredicate.Matches(c.state, c.pos.Y, rand) {
		return false
	}
	if r.readsWorld && !r.LocationPredicate.Matches(p.Block(c.pos), c.pos.Y, rand) {
		return false
	}
	return r.PositionPredicate.passes(c.pos.Sub(p.at.Origin), rand)
}

// process seeds its stream by the position alone, so a rule's luck is the same
// in every world, and two rule processors see the same numbers.
func (l *ruleList) process(p *piece, c cell) (cell, bool) {
	if p.positional == nil {
		p.positional = random.NewLegacy(0)
	}
	rand := p.positional
	rand.SetSeed(random.PositionSeed(c.pos))
	p.Spend(int64(len(l.Rules)))
	for i := range l.Rules {
		if r := &l.Rules[i]; r.matches(p, c, rand) {
			c.state, c.data = r.OutputState, r.BlockEntityModifier.modify(c.data, rand)
			break
		}
	}
	return c, true
}

// A positionTest judges a block's offset from the origin of its piece.
type positionTest interface {
	codec.Definition
	passes(offset geom.Pos, rand *random.Stream) bool
}

var positionTests = codec.NewFamily[positionTest](codec.Family{
	Name:    "position test",
	Module:  "position_tests",
	Doc:     "Tests of where a block lies in its structure, for a processor's rules.",
	TypeKey: "predicate_type",
	Types: []*codec.Type{
		codec.Declare[anywhere]("always_true", "Passes anywhere. It draws nothing."),
		codec.Declare[linearPos]("linear_pos", "Passes by a chance that follows the Manhattan distance from the origin."),
		codec.Declare[axisAlignedPos]("axis_aligned_linear_pos", "Passes by a chance that follows the distance along one axis."),
	},
})

type anywhere struct{ codec.Def }

func (*anywhere) passes(geom.Pos, *random.Stream) bool { return true }

// A ramp is a chance that changes evenly with distance.
type ramp struct {
	MinChance float32 `default:"0.0" doc:"The chance at min_dist and nearer."`
	MaxChance float32 `default:"0.0" doc:"The chance at max_dist and further."`
	MinDist   int32   `default:"0" doc:"Where the chance starts to change."`
	MaxDist   int32   `default:"0" doc:"Where it stops. It must be more than min_dist."`
}

func (r *ramp) Prepare(d *codec.Decoder) {
	if r.MinDist >= r.MaxDist {
		d.ThrowField("max_dist", "got %d, want more than min_dist, %d", r.MaxDist, r.MinDist)
	}
}

func (r *ramp) draw(distance int32, rand *random.Stream) bool {
	return rand.Float() <= jmath.ClampedMap(float32(distance), float32(r.MinDist), float32(r.MaxDist), r.MinChance, r.MaxChance)
}

type linearPos struct {
	codec.Def
	ramp
}

func (t *linearPos) passes(offset geom.Pos, rand *random.Stream) bool {
	return t.draw(offset.Manhattan(geom.Pos{}), rand)
}

type axisAlignedPos struct {
	codec.Def
	ramp
	Axis geom.Axis `default:"'y'" doc:"The axis, which does not turn with the structure."`
}

func (t *axisAlignedPos) passes(offset geom.Pos, rand *random.Stream) bool {
	along := [...]int32{geom.X: offset.X, geom.Y: offset.Y, geom.Z: offset.Z}[t.Axis]
	return t.draw(jmath.Abs(along), rand)
}
