// Package placement decides where features go: the modifiers, the placed
// features that chain them, and the placer that runs a chain.
package placement

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
)

// A Feature writes blocks around an origin. Run one through Context.PlaceFeature,
// so that observers see it.
type Feature interface {
	codec.Definition
	// Place reports whether the feature counts as placed, which does not always
	// mean that a block was written.
	Place(c *Context, origin geom.Pos) bool
}

// FeatureGroup is the nesting group of features and placed features.
const FeatureGroup = "feature"

// Placed is a feature with the modifiers that find its positions.
type Placed struct {
	codec.Def
	Feature   Feature    `doc:"What is placed at each position."`
	Placement []Modifier `limit:"1024" doc:"The modifiers, in the order in which they run."`

	links []link // nil unless it was decoded, and a walk can take its chain
}

// Prepare implements codec.Preparer.
func (p *Placed) Prepare(*codec.Decoder) { p.links = linksOf(p.Placement) }

// PlacedFeatures is the family of placed features.
var PlacedFeatures = codec.NewFamily[*Placed](codec.Family{
	Name:     "placed feature",
	Module:   "placed_features",
	Doc:      "Features with their modifiers, as biomes list them.",
	Registry: "worldgen/placed_feature",
	Group:    FeatureGroup,
	Expand:   expandFeature,
	Types:    []*codec.Type{codec.Declare[Placed]("placed_feature", "A feature with the modifiers that find its positions.")},
})

// expandFeature lets a script give a bare feature where a placed one is wanted.
func expandFeature(_ *codec.Decoder, n *jsontree.Node) (string, *jsontree.Node) {
	if _, ok := n.Value.(Feature); !ok {
		return "", nil
	}
	return "placed_feature", jsontree.NewObject().Set("feature", n).Set("placement", jsontree.NewArray())
}
