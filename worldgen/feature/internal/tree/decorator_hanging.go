package tree

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
)

// vineSides is the order in which both vine decorators go around a block.
var vineSides = [4]geom.Direction{geom.West, geom.East, geom.North, geom.South}

// vineOn returns the vine that clings to a block from the given side of it.
func vineOn(side geom.Direction) block.State {
	return vine.Default().WithBool(block.Side(side.Opposite()), true)
}

type trunkVine struct{ codec.Def }

func (*trunkVine) decorate(g *growth) {
	for _, log := range g.logs.upward() {
		for _, side := range vineSides {
			if p := log.Side(side); g.Rand.IntN(3) > 0 && g.IsAir(p) {
				g.putDecoration(p, vineOn(side))
			}
		}
	}
}

type leafVine struct {
	codec.Def
	Probability float32 `range:"0..1" doc:"The chance of a vine on each free side of each leaf."`
}

func (d *leafVine) decorate(g *growth) {
	const longest = 5
	for _, leaf := range g.leaves.upward() {
		for _, side := range vineSides {
			if g.Rand.Float() >= d.Probability {
				continue
			}
			top := leaf.Side(side)
			for depth := int32(0); g.IsAir(top.Down(depth)) && depth < longest; depth++ {
				g.putDecoration(top.Down(depth), vineOn(side))
			}
		}
	}
}

const paleMossPatch = "minecraft:pale_moss_patch"

var (
	mossStrand = block.MustState("pale_hanging_moss", "tip", "false")
	mossTip    = block.MustState("pale_hanging_moss", "tip", "true")
)

type paleMoss struct {
	codec.Def
	LeavesProbability float32 `range:"0..1" doc:"The chance of a strand of moss under each leaf."`
	TrunkProbability  float32 `range:"0..1" doc:"The chance of a strand of moss under each log."`
	GroundProbability float32 `range:"0..1" doc:"The chance of a patch of moss around the tree."`

	patch placement.Feature // nil if no pack has it, which the game allows
}

// Prepare implements codec.Preparer.
func (d *paleMoss) Prepare(decoder *codec.Decoder) {
	if decoder.Resolver().Exists("worldgen/feature", paleMossPatch) == nil {
		decoder.Value(&d.patch, jsontree.NewString(paleMossPatch), nil)
	}
}

func (d *paleMoss) decorate(g *growth) {
	if g.logs.empty() {
		return
	}
	lowest := slices.MinFunc(g.shuffled(&g.logs), byHeight)
	if g.Rand.Float() < d.GroundProbability {
		if d.patch != nil {
			g.PlaceFeature(d.patch, lowest.Up(1))
		} else {
			g.GiveUp("no moss patch, as "+paleMossPatch+" is not loaded", lowest)
		}
	}
	hangMoss(g, g.logs.upward(), d.TrunkProbability)
	hangMoss(g, g.leaves.upward(), d.LeavesProbability)
}

func hangMoss(g *growth, supports []geom.Pos, chance float32) {
	for _, support := range supports {
		p := support.Down(1)
		if g.Rand.Float() >= chance || !g.IsAir(p) {
			continue
		}
		for ; g.IsAir(p.Down(1)) && g.Rand.Float() >= 0.5; p = p.Down(1) {
			g.putDecoration(p, mossStrand)
		}
		g.putDecoration(p, mossTip)
	}
}
