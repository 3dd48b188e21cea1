// Package end holds the fixed structures of the End, and the void's platform.
package end

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
)

// Types lists the package's features.
var Types = []*codec.Type{
	codec.Declare[voidPlatform]("void_start_platform", "The origin's chunk's share of the stone platform at the centre of a void world."),
	codec.Declare[island]("end_island", "A small floating island of end stone, flat on top."),
	codec.Declare[arrivalPlatform]("end_platform", "The obsidian platform on which players arrive, with air above it."),
	codec.Declare[spikes]("end_spike", "Those obsidian towers, each with its crystal, whose centres lie in the origin's chunk."),
	codec.Declare[gateway]("end_gateway", "A gateway block in its bedrock frame."),
	codec.Declare[podium]("end_podium", "The bedrock fountain that holds the way out of the End."),
}

var (
	bedrock  = block.MustState("bedrock")
	endStone = block.MustState("end_stone")
	obsidian = block.MustState("obsidian")
)
