// Package simple holds the features that lay out blocks in plain shapes.
package simple

import "hzsh/worldgen/codec"

// Types lists the package's features.
var Types = []*codec.Type{
	codec.Declare[simpleBlock]("simple_block", "One block, if it can survive at the origin. Tall plants get both halves."),
	codec.Declare[fillLayer]("fill_layer", "Fills the air in one layer of 16 by 16 blocks."),
	codec.Declare[blockColumn]("block_column", "A straight run of blocks in layers, cut short by obstacles, such as a cactus or a cave vine."),
	codec.Declare[pillar]("single_block_pillar", "A vertical run of blocks that goes on until something stops it."),
	codec.Declare[neighborSpread]("random_neighbor_spread", "A branching clump that grows from the origin, such as glowstone."),
	codec.Declare[patchySquare]("projected_random_patchy_square", "A square with ragged corners, dropped onto the ground."),
	codec.Declare[columnCluster]("stepped_column_cluster", "Columns that get lower away from the origin, such as those of basalt deltas."),
	codec.Declare[pile]("block_pile", "A rough heap up to two blocks high, such as a village's hay."),
	codec.Declare[disk]("disk", "Replaces blocks in an upright cylinder, such as the clay of a riverbed."),
	codec.Declare[blob]("block_blob", "A boulder of three small lumps, set on the ground below the origin."),
	codec.Declare[spring]("spring_feature", "One block of fluid in a wall, ready to flow."),
	codec.Declare[underwaterMagma]("underwater_magma", "Magma blocks sunk into the floor under water."),
}
