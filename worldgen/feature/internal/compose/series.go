package compose

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
)

type noOp struct{ codec.Def }

func (*noOp) Place(*placement.Context, geom.Pos) bool { return true }

func (*noOp) Traits() placement.FeatureTraits { return placement.FeatureTraits{Off: true} }

type sequence struct {
	codec.Def
	Features codec.Set[*placement.Placed] `nonempty:"true" doc:"What runs, each at the origin. One whose modifiers give no position ends the sequence."`
}

func (f *sequence) Place(c *placement.Context, origin geom.Pos) bool {
	for _, child := range f.Features.Items {
		if !c.Place(child, origin) {
			return false
		}
	}
	return true
}

func (*sequence) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{Delegates: true, StopsAtFailure: true}
}

type overlay struct {
	codec.Def
	Features codec.Set[*placement.Placed] `nonempty:"true" doc:"What runs, each at the origin. Later ones see what earlier ones wrote."`
}

func (f *overlay) Place(c *placement.Context, origin geom.Pos) bool {
	if len(f.Features.Items) == 0 {
		return c.GiveUp("the tag of features is empty", origin)
	}
	placed := false
	for _, child := range f.Features.Items {
		placed = c.Place(child, origin) || placed
	}
	return placed
}

func (*overlay) Traits() placement.FeatureTraits { return placement.FeatureTraits{Delegates: true} }
