// Package cave holds the features that are dug into the ground or set in it:
// lakes, dungeons and the Nether's deltas and blobs. The bonus chest is here for
// the loot that it shares with dungeons.
package cave

import "hzsh/worldgen/codec"

// Types lists the package's features.
var Types = []*codec.Type{
	codec.Declare[lake]("lake", "A basin of fluid with air above it, dug within 16 by 8 by 16 blocks around the origin."),
	codec.Declare[monsterRoom]("monster_room", "A dungeon: a cobblestone room with a spawner and up to two chests, where a cave touches it."),
	codec.Declare[bonusChest]("bonus_chest", "A chest of starting loot with torches around it, on the surface of the origin's chunk."),
	codec.Declare[delta]("delta_feature", "A flat pool with a rim, set into level ground."),
	codec.Declare[replaceBlobs]("netherrack_replace_blobs", "Replaces one kind of block within a diamond shape."),
}
