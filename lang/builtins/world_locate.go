package builtins

import (
	"fmt"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/locate"
	"hzsh/runtime/survey"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
)

var worldLocateMethod = worldMethod{
	Name: "locate", Do: worldValue.locate,
	Doc: "Returns the nearest position (x, y, z) that has a biome, or None. Where it can, it is one at which a player can stand.\n\n" +
		"In a save it looks only at the saved chunks.\n\n" +
		`    worlds.generate(12345).locate("cherry_grove", near=(0, 0))`,
	Params: []bind.Param{
		bind.Arg("biome", "a biome, a #tag, or a list of them").Completing(datapack.Biomes),
		bind.Opt("near", "(0, 0)", "the block to start from, as (x, z) or a position"),
		bind.Keyword("radius", "6400", "how many blocks to go from there"),
		bind.Keyword("spacing", "32", "the most blocks between the columns that are tried, a power of two"),
		jobsParam,
	},
}

func (w worldValue) locate(c *bind.Call) (starlark.Value, error) {
	var r locate.Request
	var pace survey.Pace
	r.Where.World = w.World
	err := c.UnpackNamed(
		"biome", listArg(&r.Biomes, nameArg),
		"near", columnArg(&r.Near),
		"radius", &r.Radius,
		"spacing", &r.Spacing,
		"jobs", jobsArg(c, &pace.Jobs),
	)
	if err != nil {
		return nil, err
	}
	plan, err := r.Plan()
	if err != nil {
		return nil, inScriptTerms(err)
	}
	clearBar := sessionOf(c).showProgress(&pace, "blocks")
	defer clearBar()
	report, err := plan.Run(c.Context(), pace)
	if report.Match == nil {
		return starlark.None, err
	}
	return pointOf(report.Match.Pos), err
}

// columnArg unpacks (x, z), or a position whose y does not count.
func columnArg(column *geom.Pos) func(starlark.Value) error {
	return func(v starlark.Value) error {
		var numbers []int32
		if n := starlark.Len(v); n != 2 && n != 3 || bind.Convert(v, &numbers) != nil {
			return fmt.Errorf("got %s, want a block's (x, z) or a position (x, y, z)", bind.Brief(v))
		}
		*column = geom.Pos{X: numbers[0], Z: numbers[len(numbers)-1]}
		return nil
	}
}
