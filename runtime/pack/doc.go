// Package pack builds, edits, converts and writes data packs. Package datapack
// reads them.
//
// A [Builder] is a new pack in memory, or the edits to one that was opened. It
// collects definitions, tags and changes to biomes. It sits on top of the loaded
// packs, so its definitions can refer to theirs. All that it holds is JSON as 26.3
// has it. The game cannot add to a biome, only replace it, so the Builder copies each
// biome that it changes from the topmost pack that has it, or from the game's data of
// the version that is written for.
//
// [Builder.Write] works in four steps:
//
//   - For each version, it turns all that was added into files, and converts them.
//     The result is an edition.
//   - It lays the editions out as one pack: the oldest, and overlays for the others.
//   - It loads that on top of the other packs, and stops if the game would refuse it.
//   - It checks that nobody's work is lost by replacing what is at the path. For
//     this, the pack.mcmeta of every pack that it writes holds a manifest: a list
//     of the files, with their checksums.
//
// [Builder.Save] writes an opened pack's edits into the author's own files, and changes
// their text as little as it can.
//
// An [UpgradeRequest] converts an existing pack to other versions, in a new folder. The
// rules for each file are in package upgrade, and are the same that apply when an
// old pack is loaded. This package adds what concerns the whole pack: it merges
// the overlays, copies the files that hzsh does not read, and rewrites
// pack.mcmeta. Its [UpgradeReport] lists all that was dropped or needs a person's
// attention.
package pack
