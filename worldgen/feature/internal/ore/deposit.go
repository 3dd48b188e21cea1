package ore

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/world"
)

type targets struct {
	Targets []target `doc:"What replaces what. The first that matches wins."`
}

type target struct {
	Target predicate.Rule `doc:"The blocks to replace."`
	State  block.State    `doc:"What replaces them."`
}

// Traits are those of any feature that replaces rock.
func (t *targets) Traits() placement.FeatureTraits {
	traits := placement.FeatureTraits{Buried: true, Replaces: true}
	for _, each := range t.Targets {
		traits.Targets = append(traits.Targets, each.Target)
	}
	return traits
}

// deposit is what veins and scattered ore share.
type deposit struct {
	targets
	Size    int32   `range:"0..64" doc:"How large it is. For ore this is the number of spheres in the vein, and not of blocks; for scattered_ore, the most blocks."`
	Discard float32 `key:"discard_chance_on_air_exposure" range:"0..1" doc:"The chance that a block beside air is left out."`
}

func (d *deposit) Traits() placement.FeatureTraits {
	traits := d.targets.Traits()
	traits.Deposit = true
	traits.Reach = placement.ReachNear
	traits.Off = d.Size == 0 || len(d.Targets) == 0
	return traits
}

// charge spends work in proportion to the size, and reports whether the run may go on.
func (d *deposit) charge(c *placement.Context) bool {
	const stepsPerUnit = 16 // about as many as the blocks that one sphere of a large vein tries
	return c.Spend(stepsPerUnit * int64(d.Size+1))
}

const noMatch = "no target matches the block"

// An airTest reports whether there is air on any side of a position.
type airTest func(*world.Region, geom.Pos) bool

// choose returns the ore for the block found at p. A target that is discarded
// lets the next one try, with a draw of its own.
func (d *deposit) choose(c *placement.Context, targets []target, found block.State, p geom.Pos, touchesAir airTest) (block.State, bool) {
	matched := false
	for _, t := range targets {
		if !predicate.Match(t.Target, c.Region, found, p) {
			continue
		}
		if d.ignoresAir(c) || !touchesAir(c.Region, p) {
			return t.State, true
		}
		matched = true
	}
	if matched {
		return found, c.GiveUp("discarded for touching air", p)
	}
	return found, c.Refuse(noMatch, p)
}

// ignoresAir draws only if the chance is strictly between 0 and 1.
func (d *deposit) ignoresAir(c *placement.Context) bool {
	return d.Discard <= 0 || d.Discard < 1 && c.Rand.Float() >= d.Discard
}
