// Package plant holds the features that grow plants other than trees, and the
// ground that they grow in.
package plant

import "hzsh/worldgen/codec"

// Types lists the package's features.
var Types = []*codec.Type{
	codec.Declare[vines]("vines", "One vine, on the first wall or ceiling beside the origin."),
	codec.Declare[dryPatch]("vegetation_patch", "A patch of new ground on a floor or ceiling, with plants on it."),
	codec.Declare[pool]("waterlogged_vegetation_patch", "A patch of new ground that holds a shallow pool, with plants in it."),
	codec.Declare[rootSystem]("root_system", "A feature on the surface, with roots that reach down to a cave at the origin."),
	codec.Declare[bamboo]("bamboo", "One stalk of bamboo, sometimes in a circle of podzol."),
	codec.Declare[brownMushroom]("huge_brown_mushroom", "A huge mushroom with a flat cap."),
	codec.Declare[redMushroom]("huge_red_mushroom", "A huge mushroom with a domed cap."),
	codec.Declare[fungus]("huge_fungus", "The tree of a crimson or warped forest."),
	codec.Declare[chorus]("chorus_plant", "A full-grown chorus plant."),
	codec.Declare[coralTree]("coral_tree", "A short trunk with two to four rising branches, built by another feature."),
	codec.Declare[coralClaw]("coral_claw", "Two or three fingers that bend the same way, built by another feature."),
}

const needsAir = "the origin is not air"
