// Package sculk holds the features that creep over surfaces: sculk, its veins
// and glow lichen.
package sculk

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
)

// Types lists the package's features.
var Types = []*codec.Type{
	codec.Declare[growth]("multiface_growth", "Glow lichen or a sculk vein on one face at or beside the origin, which may spread to one more."),
	codec.Declare[patch]("sculk_patch", "Releases charges that wander from the origin, turning blocks to sculk and growing sensors and shriekers."),
}

var (
	water      = block.Water.Block()
	glowLichen = block.Must("glow_lichen")
	sculk      = block.Must("sculk")
	vein       = block.Must("sculk_vein")
)
