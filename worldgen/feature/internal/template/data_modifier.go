package template

import (
	"math"
	"strconv"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/random"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/savedata"
)

// A dataModifier decides the block entity data of a block that a rule replaced.
type dataModifier interface {
	codec.Definition
	// modify may be given nil, and leaves what it is given unchanged.
	modify(data nbt.Compound, rand *random.Stream) nbt.Compound
}

var dataModifiers = codec.NewFamily[dataModifier](codec.Family{
	Name:    "block entity modifier",
	Module:  "block_entity_modifiers",
	Doc:     "Changes to the data of a block that a processor's rule replaces.",
	TypeKey: "type",
	Types: []*codec.Type{
		codec.Declare[passthrough]("passthrough", "Keeps the data."),
		codec.Declare[clearData]("clear", "Empties the data."),
		codec.Declare[appendStatic]("append_static", "Merges fixed data into it."),
		codec.Declare[appendLoot]("append_loot", "Sets a loot table, with a seed that follows from the position."),
	},
})

type passthrough struct{ codec.Def }

func (*passthrough) modify(data nbt.Compound, _ *random.Stream) nbt.Compound { return data }

type clearData struct{ codec.Def }

// modify gives empty data rather than none, so a container still draws its seed.
func (*clearData) modify(nbt.Compound, *random.Stream) nbt.Compound { return nbt.Compound{} }

type appendLoot struct {
	codec.Def
	LootTable string `doc:"The loot table's id."`
}

func (m *appendLoot) Prepare(d *codec.Decoder) {
	var err error
	if m.LootTable, err = resource.ParseFull(m.LootTable); err != nil {
		d.RejectField("loot_table", "%v", err)
	}
}

func (m *appendLoot) modify(data nbt.Compound, rand *random.Stream) nbt.Compound {
	return merge(data, nbt.Compound{"LootTable": nbt.String(m.LootTable), "LootTableSeed": nbt.Long(rand.Long())})
}

type appendStatic struct {
	codec.Def
	Data staticData `doc:"The data. Objects are merged key by key, and anything else replaces what was there."`
}

func (m *appendStatic) modify(data nbt.Compound, _ *random.Stream) nbt.Compound {
	return merge(data, m.Data.tree)
}

func merge(data, extra nbt.Compound) nbt.Compound {
	merged := savedata.Without(data)
	for key, tag := range extra {
		if inner, ok := tag.(nbt.Compound); ok {
			tag = merge(data.Compound(key), inner)
		}
		merged[key] = tag
	}
	return merged
}

// staticData is NBT that is written as a JSON object.
type staticData struct {
	source *jsontree.Node
	tree   nbt.Compound
}

// Decode implements codec.Leaf.
func (s *staticData) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	if n.Kind != jsontree.Object {
		d.Want(n, "an object")
		return
	}
	s.source, s.tree = n.Clone(), tagOf(d, n).(nbt.Compound)
}

// Encode implements codec.Leaf.
func (s *staticData) Encode(*codec.Encoder) *jsontree.Node { return s.source.Clone() }

// Shape implements codec.Leaf.
func (*staticData) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: "object of block entity data"}
}

func tagOf(d *codec.Decoder, n *jsontree.Node) nbt.Tag {
	switch n.Kind {
	case jsontree.Object:
		c := nbt.Compound{}
		for _, m := range n.Members {
			if m.Value.Kind != jsontree.Null {
				c[m.Key] = tagOf(d, m.Value)
			}
		}
		return c
	case jsontree.Array:
		var list nbt.List
		for _, item := range n.Items {
			list.Items = append(list.Items, tagOf(d, item))
		}
		return list
	case jsontree.Number:
		return numberTag(n.Text)
	case jsontree.Bool:
		return nbt.Bool(n.Text == "true")
	case jsontree.String:
	default:
		d.Want(n, "an object, a list, a string, a number or a boolean")
	}
	return nbt.String(n.Text)
}

// numberTag takes the narrowest type that holds the number exactly, as the game
// does: 1.0 is a byte.
func numberTag(text string) nbt.Tag {
	whole, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		x, _ := strconv.ParseFloat(text, 64) // the text is JSON's, and an overflow gives an infinity
		switch {
		case x == math.Trunc(x) && math.Abs(x) < math.MaxInt64:
			whole = jmath.Long(x)
		case float64(float32(x)) == x:
			return nbt.Float(x)
		default:
			return nbt.Double(x)
		}
	}
	switch whole {
	case int64(int8(whole)):
		return nbt.Byte(whole)
	case int64(int16(whole)):
		return nbt.Short(whole)
	case int64(int32(whole)):
		return nbt.Int(whole)
	}
	return nbt.Long(whole)
}
