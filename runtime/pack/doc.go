// Package pack builds, edits, converts and writes data packs. Package datapack
// reads them.
//
// A [Builder] is a new pack in memory. It collects definitions, tags, and placed
// features to add to biomes. It sits on top of the loaded packs, so its
// definitions can refer to theirs. The game cannot add to a biome, only replace
// it, so the Builder copies each biome that it changes from the topmost pack that
// has it.
//
// [Builder.Write] works in three steps:
//
//   - It turns all that was added into files.
//   - It loads those files on top of the other packs, and stops if the game would
//     refuse them.
//   - It checks that nobody's work is lost by replacing what is at the path. For
//     this, the pack.mcmeta of every pack that it writes holds a manifest: a list
//     of the files, with their checksums.
//
// [Upgrade] converts an existing pack for an older version into a new folder. The
// rules for each file are in package upgrade, and are the same that apply when an
// old pack is loaded. This package adds what concerns the whole pack: it merges
// the overlays, copies the files that hzsh does not read, and rewrites
// pack.mcmeta. Its [UpgradeReport] lists all that was dropped or needs a person's
// attention.
package pack
