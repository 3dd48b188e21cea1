package feature_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/structure"
	"hzsh/worldgen/world"
)

// builtin resolves names with no game data. Every biome exists, and every
// structure is the same small hut.
type builtin struct{ *datapack.Registry }

func (b builtin) Exists(registry, id string) error {
	if registry == codec.BiomeRegistry {
		return nil
	}
	return b.Registry.Exists(registry, id)
}

func (builtin) Structure(string) ([]byte, error) {
	hut := structure.Template{
		Size:     geom.Pos{X: 2, Y: 3, Z: 1},
		Palettes: [][]block.State{{block.MustState("oak_fence"), block.MustState("chest"), block.Water}},
		Blocks: []structure.Block{
			{}, {Pos: geom.Pos{X: 1}, Index: 1, Data: nbt.Compound{"a": nbt.String("b")}}, {Pos: geom.Pos{Y: 2}, Index: 2},
		},
		Entities: []structure.Entity{{Entity: world.Entity{Data: nbt.Compound{"id": nbt.String("minecraft:pig")}}}},
	}
	var file bytes.Buffer
	err := hut.WriteNBT(&file)
	return file.Bytes(), err
}

var builtinCodec = sync.OnceValues(func() (codec.Codec, error) {
	registry, err := datapack.Load(datapack.Options{})
	return datapack.NewCodec(builtin{registry}, nil), err
})

func decodeText(c codec.Codec, f *codec.Family, text string) (codec.Definition, error) {
	tree, err := jsontree.Parse("definition", []byte(text))
	if err != nil {
		return nil, err
	}
	return c.Decode(f, tree)
}

// An inventor makes up the JSON of valid definitions from their declarations,
// so a new type is tested as soon as it is declared. It favours the ends of
// each range, and blocks that a feature does not expect.
type inventor struct {
	*rand.Rand
	tb    testing.TB
	codec codec.Codec
	depth int
}

func newInventor(tb testing.TB, seed uint64) *inventor {
	return &inventor{Rand: rand.New(rand.NewPCG(seed, 0)), tb: tb, codec: must(builtinCodec())(tb)}
}

func (v *inventor) oneOf(choices ...string) string { return choices[v.IntN(len(choices))] }

// definition invents each field again until the decoder has nothing against it.
func (v *inventor) definition(t *codec.Type) string {
	v.depth++
	defer func() { v.depth-- }()
	fields, members := t.Fields(), make([]string, len(t.Fields()))
	var problems codec.Problems
	for try := range 1000 {
		for i, f := range fields {
			blamed := slices.ContainsFunc(problems, func(p *codec.Problem) bool { return strings.HasPrefix(p.Path, f.Name) })
			if blamed || try%10 == 0 {
				members[i] = v.member(f)
			}
		}
		text := object(append(members, typeMember(t)))
		if _, err := decodeText(v.codec, t.Family, text); err == nil {
			return text
		} else if !errors.As(err, &problems) {
			v.tb.Fatalf("%s: %v", text, err)
		}
	}
	v.tb.Fatalf("cannot invent a valid %s: %v", t.Name, problems)
	return ""
}

func typeMember(t *codec.Type) string {
	if t.Family.TypeKey == "" {
		return ""
	}
	return fmt.Sprintf("%q: %q", t.Family.TypeKey, t.Name)
}

func object(members []string) string {
	return "{" + strings.Join(slices.DeleteFunc(slices.Clone(members), func(m string) bool { return m == "" }), ", ") + "}"
}

// member returns a field with its value, or "" to leave it to its default.
func (v *inventor) member(f *codec.Field) string {
	if !f.Required() && v.IntN(3) == 0 {
		return ""
	}
	return fmt.Sprintf("%q: %s", f.Name, v.value(datapack.Schema.Shape(f)))
}

var listOf = regexp.MustCompile(`^(?:non-empty )?list, each (?:an? )?(.*)|^weighted list of \((.*), weight\)`)

func (v *inventor) value(shape codec.Shape) string {
	match := listOf.FindStringSubmatch(shape.Text)
	if match == nil {
		return v.single(shape)
	}
	shape.Text = match[1] + match[2]
	items := make([]string, v.IntN(max(5-v.depth, 2)))
	for i := range items {
		if items[i] = v.value(shape); match[2] != "" {
			items[i] = fmt.Sprintf(`{"data": %s, "weight": %s}`, items[i], v.oneOf("0", "1", "3", "1000000000"))
		}
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (v *inventor) single(shape codec.Shape) string {
	switch kind := strings.Trim(strings.Fields(shape.Text)[0], ","); {
	case shape.Family != nil:
		return v.memberOf(shape)
	case shape.Fields != nil:
		var members []string
		for _, f := range shape.Fields {
			members = append(members, v.member(f))
		}
		return object(members)
	case shape.Names != nil:
		return `"` + v.oneOf(shape.Names...) + `"`
	case kind == "integer" || kind == "number":
		return v.number(shape.Text)
	case kind == "position" || kind == "triple":
		return fmt.Sprintf("[%s, %s, %s]", v.number(shape.Text), v.number(shape.Text), v.number(shape.Text))
	case strings.Contains(shape.Text, "list of blocks") && v.IntN(2) == 0:
		return `["air", "stone", "dirt", "grass_block", "water"]`
	case shape.Registry == codec.BlockRegistry:
		return `"` + v.oneOf(strings.Fields(oddBlocks)...) + `"`
	}
	return v.oneOf("true", "false", `"water"`, `"plains"`, `"dirt"`, `"age"`, `{"a": 1}`)
}

const oddBlocks = `air stone dirt grass_block water lava oak_log oak_leaves poppy tall_grass vine chest sand snow magma_block
	glow_lichen sculk_vein pointed_dripstone pale_moss_carpet amethyst_cluster red_mushroom_block oak_fence cave_vines`

// memberOf invents a member of the shape's family. Deep down, it keeps to types
// that hold no more of their own kind.
func (v *inventor) memberOf(shape codec.Shape) string {
	f := shape.Family
	switch {
	case (f.Module == "ints" || f.Module == "floats") && v.IntN(3) > 0:
		return v.number(shape.Text)
	case f.Module == "predicates" && v.IntN(2) == 0:
		return `{"type": "true"}`
	case f.Module == "anchors":
		return fmt.Sprintf(`{%q: %s}`, v.oneOf("absolute", "above_bottom", "below_top"), v.number("integer from -2032 to 2031"))
	}
	for {
		t := f.Types[v.IntN(len(f.Types))]
		if v.depth < 3 || len(f.Types) == 1 || !slices.ContainsFunc(t.Fields(), func(field *codec.Field) bool {
			held := datapack.Schema.Shape(field)
			return held.Fields != nil || held.Family != nil && (held.Family == f || held.Family.Module == "placed_features")
		}) {
			return v.definition(t)
		}
	}
}

var bound = regexp.MustCompile(`-?[0-9][0-9.]*`)

// number invents one for a description such as "integer from 0 to 16".
func (v *inventor) number(description string) string {
	bounds := bound.FindAllString(description, -1)
	fractional := strings.HasPrefix(description, "number") || strings.HasPrefix(description, "float")
	switch roll := v.IntN(6); {
	case roll < 4 && len(bounds) == 2, roll < 1 && len(bounds) == 1:
		return v.oneOf(bounds...)
	case roll < 2 && fractional:
		return v.oneOf("-1e38", "-1", "1e-40", "1000", "1e38")
	case roll < 2:
		return v.oneOf("-2147483648", "-1000", "-1", "300", "100000", "1073741824", "2147483647")
	case fractional:
		return v.oneOf("0", "0.1", "0.5", "1", "2")
	}
	return v.oneOf("0", "1", "1", "2", "3", "8")
}
