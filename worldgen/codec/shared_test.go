package codec_test

import (
	"fmt"
	"strings"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
)

// The expected values in this file follow from the package's documentation.

type strand interface{ codec.Definition }

type braid struct {
	codec.Def
	Length int32           `default:"1"`
	Twist  float32         `default:"0.0"`
	State  block.State     `default:"'minecraft:stone'"`
	At     geom.Pos        `default:"[0, 0, 0]"`
	Doors  []door          `default:"[]"`
	Blocks *codec.BlockSet `default:"null"`
	Left   strand          `default:"null"`
	Right  strand          `default:"null"`
	Label  *label          `default:"null"`
	Weave  int32           `detail:"true" default:"7" range:"0..9"`
}

// A plait differs from a braid only in its type.
type plait struct{ braid }

type label struct{ codec.Def }

var (
	strands = codec.NewFamily[strand](codec.Family{
		Name: "strand", TypeKey: "type", Registry: "strand", Shared: true,
		Types: []*codec.Type{codec.Declare[braid]("braid", ""), codec.Declare[plait]("plait", "")},
	})
	labels = codec.NewFamily[*label](codec.Family{Name: "label", Open: true, Types: []*codec.Type{codec.Declare[label]("label", "")}})
)

// A shelf resolves the names of strands and of block tags.
type shelf struct {
	codec.Resolver
	strands map[string]codec.Definition
	tag     []string
}

func (s shelf) Definition(_ *codec.Family, id string) (codec.Definition, error) {
	return s.strands[id], nil
}
func (s shelf) Tag(string, string) ([]string, error) { return s.tag, nil }

func (s shelf) codec() codec.Codec {
	return codec.Codec{Schema: codec.NewSchema(strands, labels), Resolver: s}
}

func braidTree(t *testing.T, fields string) *jsontree.Node {
	tree, err := jsontree.Parse("f.json", []byte(`{"type": "braid", `+fields+`}`))
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func (s shelf) braid(t *testing.T, fields string) codec.Definition {
	t.Helper()
	def, err := s.codec().Decode(strands, braidTree(t, fields))
	if err != nil {
		t.Fatal(err)
	}
	return def
}

// doubled holds a braid of some length 2^levels times, through ids or inline.
func doubled(t *testing.T, length, levels int, named bool) codec.Definition {
	def := shelf{}.braid(t, fmt.Sprint(`"length": `, length))
	for i := range levels {
		if named {
			def = codec.Named(def, fmt.Sprint("lab:level", i))
		}
		var err error
		def, err = shelf{}.codec().Construct(strands.Lookup("braid"), jsontree.NewObject().Set("left", jsontree.Embed(def)).Set("right", jsontree.Embed(def)))
		if err != nil {
			t.Fatal(err)
		}
	}
	return def
}

func TestSharedPartsCountOnce(t *testing.T) {
	for _, named := range []bool{true, false} {
		def, visits := doubled(t, 1, 60, named), 0
		codec.Walk(def, func(codec.Definition) bool {
			visits++
			return visits < 1000
		})
		if visits != 61 {
			t.Errorf("got %d visits, want 61", visits)
		}
		if !codec.Equal(def, doubled(t, 1, 60, named)) || codec.Equal(def, doubled(t, 2, 60, named)) {
			t.Error("equality does not follow the deepest part")
		}
	}
}

func TestUnwieldy(t *testing.T) {
	for _, c := range []struct {
		levels      int
		named, want bool
	}{{19, false, false}, {20, false, true}, {100, false, true}, {100, true, false}} { // 2^20 - 1 nodes fit, and 2^21 - 1 do not
		if got := doubled(t, 1, c.levels, c.named).Meta().Unwieldy(); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
	if _, err := codec.Encode(doubled(t, 1, 100, false)); err == nil || !strings.Contains(err.Error(), fmt.Sprint("limit of ", codec.MaxWritten)) {
		t.Errorf("got %v, want the limit named", err)
	}
	if tree, err := codec.Encode(doubled(t, 1, 100, true)); err != nil || tree.Get("left").Text != "lab:level99" {
		t.Errorf("got the error %v, want its parts written as ids", err)
	}
}

func TestDigestTellsDefinitionsApart(t *testing.T) {
	short, long := shelf{}.braid(t, `"length": 1`), shelf{}.braid(t, `"length": 2`)
	s := shelf{tag: []string{"minecraft:dirt"}, strands: map[string]codec.Definition{"lab:a": codec.Named(short, "lab:a"), "lab:b": codec.Named(short, "lab:b")}}
	other := shelf{tag: []string{"minecraft:sand"}, strands: map[string]codec.Definition{"lab:a": codec.Named(long, "lab:a")}}
	seen := map[codec.Digest]string{}
	note := func(name string, def codec.Definition) {
		digest := codec.DigestOf(def)
		if twin, ok := seen[digest]; ok {
			t.Errorf("%s has the digest of %s", name, twin)
		}
		seen[digest] = name
	}
	for _, fields := range []string{
		`"length": 1`, `"length": 2`, `"type": "plait"`, `"twist": -0.0`, `"twist": 1e-45`, `"weave": 8`, `"at": [0, 1, 0]`,
		`"state": "oak_log"`, `"state": {"id": "oak_log", "properties": {"axis": "x"}}`,
		`"doors": [{"low": 1, "high": 23}]`, `"doors": [{"low": 12, "high": 13}]`, `"doors": [{"low": 1, "high": 23}, {"low": 1, "high": 23}]`,
		`"blocks": "dirt"`, `"blocks": "#lab:a"`, `"blocks": "#lab:b"`,
		`"left": {"type": "braid"}`, `"right": {"type": "braid"}`, `"left": "lab:a"`, `"left": "lab:b"`,
		`"left": "lab:a", "right": "lab:b"`, `"left": "lab:b", "right": "lab:a"`,
		`"label": {}`, `"label": {"ink": 1}`, `"label": {"ink": 2}`,
	} {
		note(fields, s.braid(t, fields))
	}
	note("a tag with other members", other.braid(t, `"blocks": "#lab:a"`))
	note("an id for another strand", other.braid(t, `"left": "lab:a"`))
}

func TestDigestIgnoresSpelling(t *testing.T) {
	want := codec.DigestOf(shelf{}.braid(t, `"twist": 0.5, "label": {"a": 1, "b": {"c": 2, "d": 3}}`))
	respelt := shelf{}.braid(t, `"label": {"b": {"d": 3, "c": 2}, "a": 1}, "length": 1.0, "twist": 5e-1, "state": "minecraft:stone", "remark": 1`)
	if codec.DigestOf(respelt) != want || codec.DigestOf(codec.Named(respelt, "lab:own")) != want {
		t.Error("the digest changed with the spelling, or with the definition's own id")
	}
	changed, err := shelf{}.codec().Replace(respelt, jsontree.NewObject().Set("length", jsontree.NewInt(5)))
	if err != nil || codec.DigestOf(changed) == want {
		t.Errorf("got the error %v, or a changed copy kept its original's digest", err)
	}
}

func TestOutlinePassesOverDetails(t *testing.T) {
	c, tree := shelf{}.codec(), braidTree(t, `"length": 3, "weave": 99, "lenght": 1`)
	if _, err := c.Decode(strands, tree); err == nil {
		t.Error("got no error for the detail, want one unless it is an outline")
	}
	c.Outline = true
	c.Warn = func(p *codec.Problem) { t.Errorf("got the warning %v, want none from an outline", p) }
	def, err := c.Decode(strands, tree)
	if b, ok := def.(*braid); !ok || b.Length != 3 || b.Weave != 0 {
		t.Errorf("got %+v and %v, want the length and no weave", def, err)
	}
	if _, err := c.Decode(strands, braidTree(t, `"length": "long"`)); err == nil {
		t.Error("got no error for a field that an outline reads")
	}
}
