// Package savedata reads and writes what saves, structure files and schematics
// have in common: data versions, block states, block entities and entities.
//
// The game stamps each file with a DataVersion, here a [Version]. How a block state
// is read depends on it, since blocks have been renamed and their properties changed.
// So the readers of states are methods of Version, and return the state as 26.3 has
// it. They go back to 1.13. A block that hzsh does not know, such as a mod's, becomes
// a placeholder that keeps its id and properties. Writing is always in the current
// version.
//
// All these formats store blocks as a palette, which lists each state once, and an
// index into it for each position. A [PaletteBuilder] makes both.
//
// The data of block entities and entities is carried as it is, and is not brought
// up to date. Only their positions are read.
package savedata

import "fmt"

// A Version is the DataVersion that the game stamps on what it saves.
type Version int32

const (
	// Current is the version of the game that hzsh follows.
	Current Version = 5023
	// Flattened is 1.13, the first release that stores blocks by name.
	Flattened Version = 1519
)

// releases gives the first and the last version of each run of releases.
var releases = []struct {
	first, last Version
	name        string
}{
	{169, 184, "1.9"}, {510, 512, "1.10"}, {819, 922, "1.11"},
	{1139, 1139, "1.12"}, {1241, 1241, "1.12.1"}, {1343, 1343, "1.12.2"},
	{1519, 1631, "1.13"}, {1952, 1976, "1.14"}, {2225, 2230, "1.15"}, {2566, 2586, "1.16"},
	{2724, 2724, "1.17"}, {2730, 2730, "1.17.1"},
	{2860, 2860, "1.18"}, {2865, 2865, "1.18.1"}, {2975, 2975, "1.18.2"}, {3105, 3337, "1.19"},
	{3463, 3463, "1.20"}, {3465, 3465, "1.20.1"}, {3578, 3578, "1.20.2"}, {3698, 3698, "1.20.3"},
	{3700, 3700, "1.20.4"}, {3837, 3837, "1.20.5"}, {3839, 3839, "1.20.6"},
	{3953, 3953, "1.21"}, {3955, 3955, "1.21.1"}, {4080, 4080, "1.21.2"}, {4082, 4082, "1.21.3"},
	{4189, 4189, "1.21.4"}, {4325, 4325, "1.21.5"}, {4435, 4435, "1.21.6"}, {4438, 4438, "1.21.7"},
	{4440, 4440, "1.21.8"}, {4554, 4554, "1.21.9"}, {4556, 4556, "1.21.10"}, {4671, 4671, "1.21.11"},
	{4786, 4790, "26.1"}, {4903, 4903, "26.2"}, {Current, Current, "26.3"},
}

// String names the release, as in "Minecraft 1.17.1 (DataVersion 2730)".
func (v Version) String() string {
	if v <= 0 {
		return "Minecraft before 1.9 (no DataVersion)"
	}
	name := "after " + releases[len(releases)-1].name
	for _, release := range releases {
		if v > release.last {
			continue
		}
		name = release.name
		if v < release.first {
			name = "before " + name
		}
		break
	}
	return fmt.Sprintf("Minecraft %s (DataVersion %d)", name, int32(v))
}
