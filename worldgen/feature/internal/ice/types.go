// Package ice holds the features of cold places, and the rule for where water freezes.
package ice

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
)

// Types lists the package's features.
var Types = []*codec.Type{
	codec.Declare[topLayer]("freeze_top_layer", "Freezes water and lays snow on 16 by 16 columns, where the biome is cold enough at their height."),
	codec.Declare[iceberg]("iceberg", "A round or elliptical iceberg at sea level, sometimes with a hole through it."),
	codec.Declare[blueIcePatch]("blue_ice", "A lump of blue ice that grows on packed ice, under the sea."),
	codec.Declare[spike]("spike", "A pointed spike with roots, such as an ice spike. A rare one stands on a tall stem."),
}

// Ice is what water freezes into.
var Ice = block.MustState("ice")

var (
	water     = block.Water.Block()
	packedIce = block.Must("packed_ice")
	blueIce   = block.Must("blue_ice")
	snowBlock = block.Must("snow_block")
	snowLayer = block.Must("snow")
)
