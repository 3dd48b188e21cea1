package tree

import "hzsh/worldgen/codec"

// A featureSize is the room that a tree needs.
type featureSize interface {
	codec.Definition
	// radiusAt returns what must be free y blocks up a trunk of the given height.
	radiusAt(y, height int32) int32
	// allowsClipping reports whether an obstacle may cut the tree down to height.
	allowsClipping(height int32) bool
}

type clipping struct {
	MinClippedHeight *int32 `range:"0..80" default:"null" doc:"If given, an obstacle shortens the tree instead of stopping it, down to this height."`
}

func (c *clipping) allowsClipping(height int32) bool {
	return c.MinClippedHeight != nil && height >= *c.MinClippedHeight
}

type twoLayers struct {
	codec.Def
	Limit     int32 `range:"0..81" default:"1" doc:"The height of the lower layer."`
	LowerSize int32 `range:"0..16" default:"0" doc:"The free radius in the lower layer."`
	UpperSize int32 `range:"0..16" default:"1" doc:"The free radius above it."`
	clipping
}

func (s *twoLayers) radiusAt(y, _ int32) int32 {
	if y < s.Limit {
		return s.LowerSize
	}
	return s.UpperSize
}

type threeLayers struct {
	codec.Def
	Limit      int32 `range:"0..80" default:"1" doc:"The height of the lower layer."`
	UpperLimit int32 `range:"0..80" default:"1" doc:"How far below the top of the trunk the upper layer starts."`
	LowerSize  int32 `range:"0..16" default:"0" doc:"The free radius in the lower layer."`
	MiddleSize int32 `range:"0..16" default:"1" doc:"The free radius between the lower and upper layers."`
	UpperSize  int32 `range:"0..16" default:"1" doc:"The free radius in the upper layer."`
	clipping
}

func (s *threeLayers) radiusAt(y, height int32) int32 {
	switch {
	case y < s.Limit:
		return s.LowerSize
	case y >= height-s.UpperLimit:
		return s.UpperSize
	}
	return s.MiddleSize
}
