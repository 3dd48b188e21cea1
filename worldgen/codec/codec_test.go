package codec_test

import (
	"errors"
	"strings"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
)

// A family of the tests' own shows that a declaration is all that a type needs.

type part interface{ codec.Definition }

type wall struct {
	codec.Def
	XZSize int32          `range:"1..16"`
	Chance float32        `default:"0.2" range:"0..1"`
	Facing geom.Direction `default:"'up'" oneof:"up down"`
	State  block.State    `default:"'minecraft:stone'"`
	Doors  []door         `default:"[]" limit:"2"`
	Behind part           `default:"null"`
}

type door struct {
	Low  int32
	High int32
}

func (o *door) Prepare(d *codec.Decoder) {
	if o.High < o.Low {
		d.RejectField("high", "got %d, want at least %d", o.High, o.Low)
	}
}

var parts = codec.NewFamily[part](codec.Family{
	Name: "part", TypeKey: "type", MaxDepth: 3,
	Types: []*codec.Type{codec.Declare[wall]("wall", "")},
})

func decode(t *testing.T, text string) (def codec.Definition, warnings []string, err error) {
	tree, err := jsontree.Parse("f.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	c := codec.Codec{Schema: codec.NewSchema(parts), Warn: func(p *codec.Problem) { warnings = append(warnings, p.Error()) }}
	def, err = c.Decode(parts, tree)
	return def, warnings, err
}

func TestEncodeLeavesOutDefaultsAndKeepsUnknownKeys(t *testing.T) {
	def, warnings, err := decode(t, `{"type": "wall", "xz_size": 4.9, "chance": 0.20, "behind": null, "chanse": 1,
		"state": {"id": "oak_log", "properties": {"axis": "q"}}}`)
	if err != nil {
		t.Fatal(err)
	}
	tree, _ := codec.Encode(def)
	if got, want := string(tree.Compact()), `{"type":"minecraft:wall","xz_size":4,"state":"minecraft:oak_log","chanse":1}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if len(warnings) != 2 || !strings.HasSuffix(warnings[0], "did you mean chance?") || !strings.Contains(warnings[1], "state.properties.axis") {
		t.Errorf("got the warnings %q, want one for the key and one for the property", warnings)
	}
}

func TestEveryProblemIsReportedWithItsPlace(t *testing.T) {
	_, _, err := decode(t, `{"type": "wall",
 "xz_size": 17,
 "chance": -0.0,
 "facing": "north",
 "doors": [{"low": 2, "high": 1}, {"low": 0}],
 "behind": {"type": "wal"}}`)
	want := `f.json:2:13: xz_size: got 17, want an integer from 1 to 16
f.json:3:12: chance: got -0.0, want a number from 0 to 1
f.json:4:12: facing: got "north", want one of up, down
f.json:5:31: doors[0].high: got 1, want at least 2
f.json:5:35: doors[1]: missing high, want an integer
f.json:6:21: behind.type: unknown part type minecraft:wal; did you mean minecraft:wall?`
	if err == nil || err.Error() != want {
		t.Errorf("got:\n%v\nwant:\n%s", err, want)
	}
}

func TestLimits(t *testing.T) {
	nested := func(levels int) string {
		return strings.Repeat(`{"type": "wall", "xz_size": 1, "behind": `, levels) + "null" + strings.Repeat("}", levels)
	}
	if _, _, err := decode(t, nested(3)); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	for _, text := range []string{nested(4), `{"type": "wall", "xz_size": 1, "doors": [1, 2, 3]}`} {
		_, _, err := decode(t, text)
		if problems, _ := errors.AsType[codec.Problems](err); len(problems) != 1 || problems[0].Code != codec.OverLimit {
			t.Errorf("%s: got %v, want one problem over a limit", text, err)
		}
	}
}

func TestIntegersWrapUnlessTheirExponentIsHuge(t *testing.T) {
	for number, valid := range map[string]bool{"4294967299": true, "0.3e1": true, "1e9999": true, "1e10000": false, "1E-999999": false} {
		if _, _, err := decode(t, `{"type": "wall", "xz_size": 1, "doors": [{"low": 0, "high": `+number+`}]}`); (err == nil) != valid {
			t.Errorf("%s: got %v, want valid to be %t", number, err, valid)
		}
	}
}

func TestReplaceMakesAnotherDefinition(t *testing.T) {
	old, _, _ := decode(t, `{"type": "wall", "xz_size": 1, "behind": {"type": "wall", "xz_size": 2}}`)
	old = codec.Named(old, "lab:wall")
	c := codec.Codec{Schema: codec.NewSchema(parts)}
	same, _ := c.Replace(old, jsontree.NewObject().Set("xz_size", jsontree.NewInt(1)))
	other, _ := c.Replace(old, jsontree.NewObject().Set("xz_size", jsontree.NewInt(3)))
	switch {
	case !codec.Equal(old, same) || codec.Equal(old, other):
		t.Error("equality does not follow the fields")
	case other.Meta().ID() != "" || other.Meta().Origin() != "lab:wall":
		t.Errorf("got the id %q and origin %q, want none and lab:wall", other.Meta().ID(), other.Meta().Origin())
	case codec.Children(other)[0] != codec.Children(old)[0]:
		t.Error("an untouched field was not kept as it was bound")
	}
}
