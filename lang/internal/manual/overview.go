package manual

import "hzsh/runtime/console"

// The first things to try. Each must work in the shell's own world, with nothing typed before it.
var (
	triesWithGameData = []row{
		{`world.place("trees_cherry")`, "grow the game's cherry trees"},
		{`worlds.generate(0).decorate("0..1,0..1")`, "see a seed's real terrain"},
		{`biomes.get("plains")`, "see what a biome holds"},
	}
	triesWithoutGameData = []row{
		{`show(features.block_pile("hay_block"))`, "make a feature, and see it"},
		{`chart(heights.trapezoid(-16, 16))`, "see which heights it would pick"},
		{`show(worlds.preset("hills"))`, "look at some ground"},
	}
)

var mainNames = []row{
	{"Worlds", "world, worlds, blocks, streams"},
	{"Features", "features, trees, states, placed_features, biomes, tags"},
	{"Placement", "modifiers, predicates, ints, heights"},
	{"Terrain", "noises, densities, materials, carvers, dimensions"},
	{"Looking", "show, chart, stats, find, uses"},
	{"Keeping", "packs, save_script, run.save_test"},
}

var moreHelp = []row{
	{"stats?", "explains a name or a value, as help(stats) does"},
	{"Tab", "completes a name or an id; in a call, shows its parameters"},
	{`help("index")`, "lists every name"},
	{"hzsh learn", "is a course in short lessons; run it outside this shell"},
}

// Overview returns where to start, on one screen of 80 by 24.
func Overview(hasGameData bool, screen console.Screen) string {
	tries := triesWithoutGameData
	if hasGameData {
		tries = triesWithGameData
	}
	p := newPage(screen)
	p.WriteString(screen.Paint("Three things to try", console.Bold))
	p.table(tries)
	p.WriteString("\n" + screen.Paint("The main names", console.Bold))
	p.table(mainNames)
	p.WriteString("\n" + screen.Paint("More help", console.Bold))
	p.table(moreHelp)
	return p.String()
}
