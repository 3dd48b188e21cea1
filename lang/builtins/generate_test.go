package builtins

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/density"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/jsontree"
)

// An inventor writes random JSON for any declared type. It goes by the words
// that describe each field, so it also checks that help tells the truth.
type inventor struct {
	*rapid.T
	codec codec.Codec
	depth int
	plain bool // leave out optional fields
}

// A span bounds the numbers of a field, and of a provider in it.
type span struct{ low, high float64 }

var (
	anyNumber = span{-40, 40}
	rangeText = regexp.MustCompile(`(?:from|at least) (\S+)(?: to (\S+))?$`)

	// samples has values for the fields that have a JSON form of their own.
	samples = map[string][]string{
		"string":                              {`"age"`, `"é \"quoted\"\n"`},
		"block":                               {`"stone"`, `"glow_lichen"`, `"sculk_vein"`},
		"block tag":                           {`"air"`, `"lab:absent"`},
		"block, list of blocks or #tag":       {`"stone"`, `[]`, `["dirt", "clay", "dirt"]`, `"#air"`},
		"fluid, list of fluids or #tag":       {`"empty"`, `["lava", "flowing_water"]`, `"#water"`},
		"biome, list of biomes or #tag":       {`"lab:heath"`, `[]`, `"#lab:wet"`},
		"fluid state":                         {`"lava"`, `{"id": "flowing_water", "properties": {"level": "3", "falling": "true"}}`},
		"integer or [min, max], from 1 to 64": {`3`, `[1, 64]`},
		`one of true, false, "legacy"`:        {`true`, `false`, `"legacy"`},
		"structure file's id":                 {`"lab:row"`, `"lab:corner"`},
		"loot table's id":                     {`"lab:finds"`},
		"id":                                  {`"bedrock_floor"`, `"lab:x"`},
		"biome id":                            {`"lab:heath"`},
		"id, list of ids or #tag":             {`"#lab:any"`, `"stone"`, `[]`, `["lab:a", "lab:b"]`},
		"number or [min, max], from -2 to 2":  {`0.25`, `[-2, 1.5]`, `{"min": 0, "max": 1}`},
		"object of block entity data":         {`{}`, `{"a": [1, 2.5], "b": {"c": true}}`},
	}
)

// definitions generates valid definitions of a type.
func (g inventor) definitions(t *codec.Type) *rapid.Generator[codec.Definition] {
	return rapid.Custom(func(rt *rapid.T) codec.Definition {
		rapid.Bool().Draw(rt, "unused") // rapid wants a draw even of a type with no fields
		g.T = rt
		return g.definition(t, anyNumber)
	})
}

// definition tries until the fields agree with each other, as a minimum and a maximum must.
func (g inventor) definition(t *codec.Type, within span) codec.Definition {
	g.depth++
	var err error
	for range 500 {
		var def codec.Definition
		if def, err = g.codec.Construct(t, g.record(t.Fields(), within)); err == nil {
			return def
		}
	}
	panic(fmt.Sprintf("found no valid %s: %v", t.Name, err))
}

func (g inventor) record(fields []*codec.Field, within span) *jsontree.Node {
	object := jsontree.NewObject()
	for _, f := range fields {
		// The default of max_dist is no more than that of min_dist, which the game refuses too.
		// A multi_noise source needs a preset or a list.
		if f.Required() || f.Name == "max_dist" || g.plain && f.Name == "preset" || !g.plain && rapid.Bool().Draw(g.T, f.Name) {
			shape := datapack.Schema.Shape(f)
			object.Set(f.Name, g.value(shape.Text, shape, within))
		}
	}
	g.reconcile(object)
	return object
}

// reconcile meets the rules that a field's own doc states, and that chance seldom would.
func (g inventor) reconcile(object *jsontree.Node) {
	if object.Get("min_y") != nil && object.Get("height") != nil {
		object.Set("min_y", jsontree.NewInt(choose(g, []int64{-2032, -64, 0, 16})))
		object.Set("height", jsontree.NewInt(choose(g, []int64{16, 384, 2016})))
	}
	if object.Get("preset").Is(jsontree.String) {
		object.Set("preset", jsontree.NewString(choose(g, []string{"minecraft:overworld", "nether"})))
	}
}

func (g inventor) spline(levels int) *jsontree.Node {
	if levels == 0 {
		return g.single("number", codec.Shape{}, anyNumber)
	}
	point := func() *jsontree.Node {
		return jsontree.NewObject().Set("location", g.spline(0)).Set("value", g.spline(levels-1)).Set("derivative", g.spline(0))
	}
	return jsontree.NewObject().Set("coordinate", g.member(density.Functions, anyNumber)).Set("points", jsontree.NewArray(point(), point()))
}

func (g inventor) value(text string, shape codec.Shape, within span) *jsontree.Node {
	if choices, ok := samples[text]; ok {
		n, _ := jsontree.Parse("sample", []byte(choose(g, choices)))
		return n
	}
	if item, ok := strings.CutPrefix(strings.TrimPrefix(text, "non-empty "), "list, each "); ok {
		item = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(item, "an "), "a "), ", or #tag")
		return g.list(func() *jsontree.Node { return g.value(item, shape, within) })
	}
	if item, ok := strings.CutPrefix(text, "weighted list of ("); ok {
		return g.list(func() *jsontree.Node {
			data := g.value(strings.TrimSuffix(item, ", weight)"), shape, within)
			return jsontree.NewObject().Set("data", data).Set("weight", g.integer(span{0, 5}))
		})
	}
	if item, ok := strings.CutPrefix(text, "object from id to "); ok {
		return jsontree.NewObject().Set("overworld", g.value(item, shape, within)).Set("lab:other", g.value(item, shape, within))
	}
	if strings.HasPrefix(text, "number, or a record of coordinate and points") {
		return g.spline(rapid.IntRange(0, 2).Draw(g.T, "levels"))
	}
	return g.single(text, shape, narrowed(within, text))
}

func (g inventor) single(text string, shape codec.Shape, within span) *jsontree.Node {
	switch kind, _, _ := strings.Cut(text, " "); {
	case text == "dimension":
		return g.member(generator.Dimensions, within)
	case shape.Family != nil:
		return g.member(shape.Family, within)
	case shape.Fields != nil:
		return g.record(shape.Fields, within)
	case shape.Names != nil:
		return jsontree.NewString(choose(g, shape.Names))
	case text == "block state":
		return codec.StateObject(choose(g, slices.Collect(choose(g, block.All()).States())))
	case kind == "boolean":
		return jsontree.NewBool(rapid.Bool().Draw(g.T, "flag"))
	case kind == "integer":
		return g.integer(within)
	case kind == "number":
		return jsontree.NewFloat(rapid.Float64Range(within.low, within.high).Draw(g.T, "number"), 64)
	case kind == "position", kind == "triple":
		return jsontree.NewArray(g.integer(within), g.integer(within), g.integer(within))
	}
	panic("no way to generate: " + text)
}

// member picks any type of a family, but past a few levels only one that needs no other definition.
func (g inventor) member(f *codec.Family, within span) *jsontree.Node {
	if f.Module != "ints" && f.Module != "floats" {
		within = anyNumber
	}
	types := f.Types
	if simple := slices.DeleteFunc(slices.Clone(types), holdsDefinitions); g.depth > 2 && len(simple) > 0 {
		types = simple
	}
	return jsontree.Embed(g.definition(choose(g, types), within))
}

func holdsDefinitions(t *codec.Type) bool {
	return slices.ContainsFunc(t.Fields(), func(f *codec.Field) bool {
		shape := datapack.Schema.Shape(f)
		return shape.Family != nil || shape.Fields != nil || f.Name == "spline"
	})
}

func (g inventor) list(item func() *jsontree.Node) *jsontree.Node {
	list := jsontree.NewArray()
	for range rapid.IntRange(0, 2).Draw(g.T, "length") {
		list.Items = append(list.Items, item())
	}
	return list
}

func (g inventor) integer(within span) *jsontree.Node {
	return jsontree.NewInt(rapid.Int64Range(int64(within.low), int64(within.high)).Draw(g.T, "integer"))
}

func choose[T any](g inventor, choices []T) T { return rapid.SampledFrom(choices).Draw(g.T, "choice") }

// narrowed returns the range that text ends with, or else the outer one.
func narrowed(outer span, text string) span {
	ends := rangeText.FindStringSubmatch(text)
	if ends == nil {
		return outer
	}
	low, _ := strconv.ParseFloat(ends[1], 64)
	if high, err := strconv.ParseFloat(ends[2], 64); err == nil {
		return span{low, high}
	}
	return span{low, low + anyNumber.high}
}
