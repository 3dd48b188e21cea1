// Package tree holds the tree and fallen tree features, and the parts that a
// tree is made of.
//
// Where the game reads one block several times with no write in between, it is
// read once here.
package tree

import "hzsh/worldgen/codec"

// Types lists the package's features.
var Types = []*codec.Type{
	codec.Declare[tree]("tree", "Roots, a trunk, foliage and decorations, if there is room for them. It does not test the soil."),
	codec.Declare[fallenTree]("fallen_tree", "A stump, and beside it a lying log if the ground is clear and level enough."),
}

// Families lists the families of tree parts.
var Families = []*codec.Family{
	parts[trunkPlacer]("trunk placer", "The shapes of trunks and branches, which also decide where foliage grows.",
		codec.Declare[straightTrunk]("straight_trunk_placer", "One upright column, as of an oak or a birch."),
		codec.Declare[forkingTrunk]("forking_trunk_placer", "A trunk that leans near the top and often forks, as of an acacia."),
		codec.Declare[giantTrunk]("giant_trunk_placer", "An upright trunk two blocks square, as of a giant spruce."),
		codec.Declare[megaJungleTrunk]("mega_jungle_trunk_placer", "A giant trunk with branches on its upper half."),
		codec.Declare[darkOakTrunk]("dark_oak_trunk_placer", "A leaning trunk two blocks square, with stubs around its top."),
		codec.Declare[fancyTrunk]("fancy_trunk_placer", "A trunk with slanting limbs that fill a round crown, as of a large oak."),
		codec.Declare[bendingTrunk]("bending_trunk_placer", "A trunk that bends over into a level run, as of an azalea."),
		codec.Declare[upwardsBranchingTrunk]("upwards_branching_trunk_placer", "A column with branches that climb diagonally, as of a mangrove."),
		codec.Declare[cherryTrunk]("cherry_trunk_placer", "A trunk with one or two arching branches, and sometimes a top of its own."),
		codec.Declare[poplarTrunk]("poplar_trunk_placer", "A column with a ring of stubs just under its crown."),
	),
	parts[foliagePlacer]("foliage placer", "The shapes of the leaves at each end of a trunk or branch.",
		codec.Declare[blobFoliage]("blob_foliage_placer", "Square rows with ragged corners that widen downward, as of an oak."),
		codec.Declare[bushFoliage]("bush_foliage_placer", "A low pyramid, as of a jungle bush."),
		codec.Declare[fancyFoliage]("fancy_foliage_placer", "A ball, as on the limbs of a large oak."),
		codec.Declare[jungleFoliage]("jungle_foliage_placer", "A wide, round cap, as of a giant jungle tree."),
		codec.Declare[spruceFoliage]("spruce_foliage_placer", "Tiers that widen down the trunk."),
		codec.Declare[pineFoliage]("pine_foliage_placer", "One cone at the top of the trunk."),
		codec.Declare[megaPineFoliage]("mega_pine_foliage_placer", "A tall, jagged cone, as of a giant spruce."),
		codec.Declare[acaciaFoliage]("acacia_foliage_placer", "A flat canopy two blocks thick."),
		codec.Declare[darkOakFoliage]("dark_oak_foliage_placer", "A broad, dense canopy."),
		codec.Declare[randomSpreadFoliage]("random_spread_foliage_placer", "Leaves scattered at random, as of an azalea or a mangrove."),
		codec.Declare[cherryFoliage]("cherry_foliage_placer", "A rounded crown with leaves that hang from its rim."),
		codec.Declare[poplarFoliage]("poplar_foliage_placer", "A tall, lopsided diamond with spokes of log inside."),
	),
	parts[rootPlacer]("root placer", "The shapes of roots, which lift the trunk off the ground.",
		codec.Declare[mangroveRoots]("mangrove_root_placer", "Four roots that arch out and down. The tree fails unless all of them reach ground."),
	),
	parts[decorator]("tree decorator", "What is added to a tree once its logs and leaves stand.",
		codec.Declare[trunkVine]("trunk_vine", "Vines on two in three of the free sides of the logs."),
		codec.Declare[leafVine]("leave_vine", "Vines that hang up to five blocks from the sides of the leaves."),
		codec.Declare[cocoa]("cocoa", "Cocoa pods on the lowest three levels of logs."),
		codec.Declare[beehive]("beehive", "A nest of two or three bees on the trunk, just under the leaves."),
		codec.Declare[creakingHeart]("creaking_heart", "A creaking heart in place of a log that has logs on all six sides."),
		codec.Declare[shelfMushroom]("shelf_mushroom", "Shelf mushrooms low on a standing trunk, or along a lying log."),
		codec.Declare[paleMoss]("pale_moss", "Hanging moss, and the feature minecraft:pale_moss_patch at the foot of the tree."),
		codec.Declare[alterGround]("alter_ground", "Patches of other ground around the foot of the tree."),
		codec.Declare[attachedToLeaves]("attached_to_leaves", "Blocks next to leaves and apart from each other, such as propagules."),
		codec.Declare[attachedToLogs]("attached_to_logs", "Blocks next to logs, such as mushrooms."),
		codec.Declare[placeOnGround]("place_on_ground", "Blocks strewn on the ground around the tree, such as leaf litter."),
	),
	parts[featureSize]("feature size", "The room that a tree needs around its trunk.",
		codec.Declare[twoLayers]("two_layers_feature_size", "One radius near the ground and another above."),
		codec.Declare[threeLayers]("three_layers_feature_size", "One radius near the ground, one near the top and one between."),
	),
}

func parts[T codec.Definition](name, doc string, types ...*codec.Type) *codec.Family {
	return codec.NewFamily[T](codec.Family{Name: name, Module: "trees", Doc: doc, TypeKey: "type", Types: types})
}
