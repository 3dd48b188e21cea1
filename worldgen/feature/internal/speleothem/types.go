// Package speleothem holds the features that grow stalactites and stalagmites.
package speleothem

import "hzsh/worldgen/codec"

// Types lists the package's features.
var Types = []*codec.Type{
	codec.Declare[single]("speleothem", "One stalactite or stalagmite, one or two blocks long, on a small patch of its base block."),
	codec.Declare[cluster]("speleothem_cluster", "Covers a cave's floor and ceiling with stalagmites, stalactites and small pools."),
	codec.Declare[large]("large_dripstone", "A pair of thick cones of dripstone blocks, from a cave's floor and from its ceiling."),
}
