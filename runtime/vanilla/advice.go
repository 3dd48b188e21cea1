package vanilla

import "hzsh/worldgen/datapack"

// Advice gives the loader the flags and commands that its messages recommend.
// A host that has neither replaces it, before it loads anything.
var Advice = datapack.Advice{
	GameData: "pass --vanilla with the path of a " + Version + " jar, set HZSH_VANILLA, or run hzsh vanilla fetch",
	Upgrade:  "hzsh upgrade lists what may differ, and hzsh check finds mistakes",
}
