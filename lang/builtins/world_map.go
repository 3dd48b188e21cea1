package builtins

import (
	"fmt"
	"io"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/atlas"
	"hzsh/runtime/console"
	"hzsh/runtime/output"
	"hzsh/runtime/survey"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
)

var worldMapMethod = worldMethod{
	Name: "map", Returns: "map", Do: worldValue.makeMap,
	Doc: "Returns a map of the biomes, of the heights, of a density function, or of where a feature placed.\n\n" +
		"For a feature, forks of the world are decorated with all their features, so the world should not be decorated yet.\n\n" +
		`    worlds.generate(12345).map("heights", radius=512).save("heights.png")`,
	Params: []bind.Param{
		bind.Opt("what", `"biomes"`, `"biomes", "heights", or a placed feature, a feature or a density function, or the id of one`).
			Completing(placeableHint + "," + datapack.Densities),
		bind.Opt("near", "None", "the block in the middle, as (x, z) or a position; by default (0, 0), or for a feature a place nearby in a biome that has it"),
		bind.Keyword("radius", "None", "how many blocks to go from there; by default 1280, or 320 on ground that is not generated, or 64 for a feature"),
		bind.Keyword("spacing", "None", "the blocks between samples; by default what gives up to 160 a side"),
		bind.Keyword("y", "None", "the level to map; by default the surface for biomes, and the sea level for a density function"),
		jobsParam,
	},
}

func (w worldValue) makeMap(c *bind.Call) (starlark.Value, error) {
	var r atlas.Request
	var pace survey.Pace
	r.Where.World = w.World
	err := c.UnpackNamed(
		"what", subjectArg(c, &r.What),
		"near", optionalArg(&r.Near, columnArg),
		"radius", &r.Radius,
		"spacing", &r.Spacing,
		"y", &r.Y,
		"jobs", jobsArg(c, &pace.Jobs),
	)
	if err != nil {
		return nil, err
	}
	plan, err := r.Plan(c.Context(), pace.Jobs)
	if err != nil {
		return nil, inScriptTerms(err)
	}
	s := sessionOf(c)
	console.Remark(s.config.Stderr, plan.Assumed)
	clearBar := s.showProgress(&pace, plan.Unit())
	defer clearBar()
	report, err := plan.Run(c.Context(), pace)
	return mapValue{commandReport[*atlas.Report]{report: report}}, err
}

func subjectArg(c *bind.Call, subject *atlas.Subject) func(starlark.Value) error {
	return func(v starlark.Value) (err error) {
		switch v := v.(type) {
		case starlark.String:
			*subject, err = atlas.SubjectNamed(sessionOf(c).resolver, string(v))
		case definition:
			*subject, err = atlas.SubjectOf(v.def)
		default:
			err = fmt.Errorf(`got %s, want "biomes", "heights", a feature, a density function or an id`, bind.Brief(v))
		}
		return err
	}
}

type mapValue struct{ commandReport[*atlas.Report] }

func (m mapValue) Type() string                             { return "map" }
func (m mapValue) AttrNames() []string                      { return mapClass.AttrNames() }
func (m mapValue) Attr(name string) (starlark.Value, error) { return mapClass.Attr(m, name) }

var mapClass = &bind.Class[mapValue]{
	Name: "map",
	Doc:  "A square of a world, seen from above. It prints as a picture with a legend. json.encode gives it as the JSON of hzsh map.",
	Attrs: []bind.Attr[mapValue]{
		getter("corner", "The (x, z) of the first sample, in the north-west.", func(m mapValue) starlark.Value {
			return starlark.Tuple{bind.Int(m.report.Corner[0]), bind.Int(m.report.Corner[1])}
		}),
		getter("spacing", "The blocks between samples.", func(m mapValue) starlark.Value { return bind.Int(m.report.Spacing) }),
		getter("side", "The samples in a row.", func(m mapValue) starlark.Value { return bind.Int(m.report.Side) }),
		getter("biomes", "A dict of each biome's share, from 0 to 1, commonest first. It is empty for a map of numbers.", mapValue.shares),
		getter("range", "A dict of the min, max and mean of a map of numbers, or None.",
			func(m mapValue) starlark.Value { return reportValue(m.report.Range) }),
		getter("feature", "A dict of what a feature left, or None: blocks, total, held, orders and sites. "+
			"Each site has pos, block, held, blocks and blocks_held. What held was there in every order of chunks that was tried.",
			func(m mapValue) starlark.Value { return reportValue(m.report.Feature) }),
	},
	Methods: []bind.Method[mapValue]{{
		Name: "at", Doc: "Returns the sample that stands for a block: a height, a value, or else a biome's id. It is None where there is none.",
		Params: []bind.Param{bind.Arg("pos", "the block's (x, z), or a position")}, Do: mapValue.at,
	}, {
		Name: "save", Doc: "Writes the map as a picture.", Do: mapValue.save,
		Params: []bind.Param{bind.Arg("path", "a name that ends in .png")},
	}},
}

func (m mapValue) shares() starlark.Value {
	var shares record
	for _, b := range m.report.Biomes {
		shares.put(b.ID, starlark.Float(b.Share))
	}
	return shares.dict()
}

func (m mapValue) at(c *bind.Call) (starlark.Value, error) {
	var pos geom.Pos
	if err := c.Unpack(columnArg(&pos)); err != nil {
		return nil, err
	}
	r := m.report
	row, column, err := r.Index(pos)
	switch {
	case err != nil:
		return nil, err
	case r.Of == atlas.Heights:
		return orNone(r.Values[row][column], func(y float64) starlark.Value { return bind.Int(int32(y)) }), nil
	case r.Of == atlas.Density:
		return reportValue(r.Values[row][column]), nil
	case r.BiomeRows[row][column] < 0:
		return starlark.None, nil
	}
	return starlark.String(r.Biomes[r.BiomeRows[row][column]].ID), nil
}

func (m mapValue) save(c *bind.Call) (starlark.Value, error) {
	var path string
	if err := c.Unpack(&path); err != nil {
		return nil, err
	}
	return starlark.None, m.write(sessionOf(c).target(path, false))
}

func (m mapValue) write(to output.Target) error {
	if err := to.CheckExtension(".png"); err != nil {
		return err
	}
	return to.Write(m.report.WritePNG)
}

// show is the builtin show, for a map.
func (m mapValue) show(c *bind.Call, out string) error {
	s := sessionOf(c)
	if out != "" {
		return m.write(s.target(out, false))
	}
	if shown, err := s.Exhibit(c.Context(), m); shown {
		return err
	}
	_, err := io.WriteString(s.config.Stdout, m.report.Render(s.Screen()))
	return err
}
