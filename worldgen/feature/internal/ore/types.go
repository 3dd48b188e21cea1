// Package ore holds the features that replace blocks by rule tests.
package ore

import "hzsh/worldgen/codec"

// Types lists the package's features.
var Types = []*codec.Type{
	codec.Declare[vein]("ore", "A vein: a short line of overlapping spheres."),
	codec.Declare[scattered]("scattered_ore", "Single blocks strewn around the origin."),
	codec.Declare[single]("replace_single_block", "Replaces the block at the origin. It counts as placed even if nothing matches."),
}
