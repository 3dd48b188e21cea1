// Package compose holds the features that write nothing themselves, but run
// other features or choose among them.
package compose

import "hzsh/worldgen/codec"

// Types lists the package's features.
var Types = []*codec.Type{
	codec.Declare[noOp]("no_op", "Does nothing, and counts as placed."),
	codec.Declare[sequence]("sequence", "Runs features in order, and stops at the first that is not placed."),
	codec.Declare[overlay]("overlay", "Runs every feature in order. It counts as placed if any of them does."),
	codec.Declare[chanceSelector]("random_selector", "Runs the first feature that passes its own chance, or else a default."),
	codec.Declare[uniformSelector]("simple_random_selector", "Runs one of several features, each equally often."),
	codec.Declare[booleanSelector]("random_boolean_selector", "Runs one of two features, on the toss of a coin."),
	codec.Declare[weightedSelector]("weighted_random_selector", "Runs one of several features, picked by weight."),
}
