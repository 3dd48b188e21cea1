// Package feature gathers the game's feature types. Each has a file of its own
// in a package under internal, and a row in that package's Types.
package feature

import (
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/cave"
	"hzsh/worldgen/feature/internal/compose"
	"hzsh/worldgen/feature/internal/end"
	"hzsh/worldgen/feature/internal/geode"
	"hzsh/worldgen/feature/internal/ice"
	"hzsh/worldgen/feature/internal/ore"
	"hzsh/worldgen/feature/internal/plant"
	"hzsh/worldgen/feature/internal/sculk"
	"hzsh/worldgen/feature/internal/simple"
	"hzsh/worldgen/feature/internal/speleothem"
	"hzsh/worldgen/feature/internal/template"
	"hzsh/worldgen/feature/internal/tree"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/state"
	"hzsh/worldgen/value"
)

// Features is the family of features.
var Features = codec.NewFamily[placement.Feature](codec.Family{
	Name:     "feature",
	Module:   "features",
	Doc:      "Features place blocks around a position: trees, ore veins, lakes and so on.",
	TypeKey:  "type",
	Registry: "worldgen/feature",
	Group:    placement.FeatureGroup,
	Types: slices.Concat(
		cave.Types,
		compose.Types,
		end.Types,
		geode.Types,
		ice.Types,
		ore.Types,
		plant.Types,
		sculk.Types,
		simple.Types,
		speleothem.Types,
		template.Types,
		tree.Types,
	),
})

// Families returns the features, the placed features, and every family that
// either can hold.
func Families() []*codec.Family {
	return slices.Concat(
		[]*codec.Family{
			value.Ints, value.Floats, value.Anchors, value.Heights,
			predicate.Predicates, predicate.Rules, state.Providers,
			placement.Modifiers, placement.PlacedFeatures, Features,
		},
		tree.Families,
		template.Families,
	)
}

// Custom returns a feature that calls a function, which label names.
func Custom(label string, place func(c *placement.Context, origin geom.Pos) bool) placement.Feature {
	return &custom{codec.Custom(Features, label), place}
}

type custom struct {
	codec.Def
	call func(*placement.Context, geom.Pos) bool
}

func (f *custom) Place(c *placement.Context, origin geom.Pos) bool { return f.call(c, origin) }

func (*custom) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{Unknown: true, Reach: placement.ReachOrigin}
}
