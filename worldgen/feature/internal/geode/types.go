// Package geode holds the feature that builds geodes.
package geode

import "hzsh/worldgen/codec"

// Types lists the package's features.
var Types = []*codec.Type{
	codec.Declare[geode]("geode", "A lumpy ball of nested layers, often cracked open, with crystals on its inner wall."),
}
