// Package template holds the features that place structure files, and the
// processors that change a structure's blocks on the way.
package template

import "hzsh/worldgen/codec"

// Types lists the package's features.
var Types = []*codec.Type{
	codec.Declare[centred]("template", "A structure file, picked by weight, turned, and centred on the origin."),
	codec.Declare[fossil]("fossil", "A structure file and an overlay, buried 15 to 24 blocks below the origin or the ground."),
}

// Families lists the families that only these features hold.
var Families = []*codec.Family{processorLists, processors, positionTests, dataModifiers}
