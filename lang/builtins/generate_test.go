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
	"hzsh/worldgen/jsontree"
)

// A generator writes random JSON for any declared type. It goes by the words
// that describe each field, so it also checks that help tells the truth.
type generator struct {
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
		"object of block entity data":         {`{}`, `{"a": [1, 2.5], "b": {"c": true}}`},
	}
)

// definitions generates valid definitions of a type.
func (g generator) definitions(t *codec.Type) *rapid.Generator[codec.Definition] {
	return rapid.Custom(func(rt *rapid.T) codec.Definition {
		rapid.Bool().Draw(rt, "unused") // rapid wants a draw even of a type with no fields
		g.T = rt
		return g.definition(t, anyNumber)
	})
}

// definition tries until the fields agree with each other, as a minimum and a maximum must.
func (g generator) definition(t *codec.Type, within span) codec.Definition {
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

func (g generator) record(fields []*codec.Field, within span) *jsontree.Node {
	object := jsontree.NewObject()
	for _, f := range fields {
		// The default of max_dist is no more than that of min_dist, which the game refuses too.
		if f.Required() || f.Name == "max_dist" || !g.plain && rapid.Bool().Draw(g.T, f.Name) {
			shape := datapack.Schema.Shape(f)
			object.Set(f.Name, g.value(shape.Text, shape, within))
		}
	}
	return object
}

func (g generator) value(text string, shape codec.Shape, within span) *jsontree.Node {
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
	return g.single(text, shape, narrowed(within, text))
}

func (g generator) single(text string, shape codec.Shape, within span) *jsontree.Node {
	switch kind, _, _ := strings.Cut(text, " "); {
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
func (g generator) member(f *codec.Family, within span) *jsontree.Node {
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
		return shape.Family != nil || shape.Fields != nil
	})
}

func (g generator) list(item func() *jsontree.Node) *jsontree.Node {
	list := jsontree.NewArray()
	for range rapid.IntRange(0, 2).Draw(g.T, "length") {
		list.Items = append(list.Items, item())
	}
	return list
}

func (g generator) integer(within span) *jsontree.Node {
	return jsontree.NewInt(rapid.Int64Range(int64(within.low), int64(within.high)).Draw(g.T, "integer"))
}

func choose[T any](g generator, choices []T) T { return rapid.SampledFrom(choices).Draw(g.T, "choice") }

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
