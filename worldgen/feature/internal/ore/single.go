package ore

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/world"
)

type single struct {
	codec.Def
	targets
}

// Place reads the block again for each target.
func (f *single) Place(c *placement.Context, origin geom.Pos) bool {
	for _, t := range f.Targets {
		if predicate.Match(t.Target, c.Region, c.Block(origin), origin) {
			c.Set(origin, t.State, world.Quiet)
			return true
		}
	}
	c.Note(noMatch, origin)
	return true
}

func (f *single) Traits() placement.FeatureTraits {
	traits := f.targets.Traits()
	traits.Reach = placement.ReachOrigin
	return traits
}
