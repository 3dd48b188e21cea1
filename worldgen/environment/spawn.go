package environment

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
	"hzsh/worldgen/value"
)

// An EntityType is the full id of a kind of entity.
type EntityType string

// Decode implements codec.Leaf.
func (t *EntityType) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	id, _ := entityTypes.decode(d, n)
	*t = EntityType(id)
}

// Encode implements codec.Leaf.
func (t *EntityType) Encode(*codec.Encoder) *jsontree.Node { return jsontree.NewString(string(*t)) }

// Shape implements codec.Leaf.
func (*EntityType) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: "entity type"}
}

// A Category is the mobs that share a cap, such as monster.
type Category string

// Decode implements codec.Leaf.
func (c *Category) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	*c = Category(decodeOpenName(d, n, upgrade.MobCategories))
}

// Encode implements codec.Leaf.
func (c *Category) Encode(*codec.Encoder) *jsontree.Node { return jsontree.NewString(string(*c)) }

// Shape implements codec.Leaf.
func (*Category) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: "mob category", Names: upgrade.MobCategories}
}

// A Spawn is one kind of mob that may spawn, in groups.
type Spawn struct {
	Type     EntityType `doc:"The mob."`
	Weight   int32      `range:"0.." doc:"Its share of its category's spawns."`
	Count    value.Int  `default:"null" doc:"The size of a group."`
	MinCount *int32     `key:"minCount" default:"null" range:"1.." doc:"The smallest group, before 26.3."`
	MaxCount *int32     `key:"maxCount" default:"null" range:"1.." doc:"The largest."`
}

// Keys implements dated.Keyed.
func (Spawn) Keys() dated.Keys {
	const lost = "it does not set the size of a group"
	return dated.Keys{
		{Name: "count", Since: dated.V26_3, RequiredUntil: dated.Always},
		{Name: "minCount", Until: dated.V26_3, RequiredUntil: dated.Always, Successor: "count", Lost: lost},
		{Name: "maxCount", Until: dated.V26_3, RequiredUntil: dated.Always, Successor: "count", Lost: lost},
	}
}

// Prepare implements codec.Preparer.
func (s *Spawn) Prepare(d *codec.Decoder) {
	if s.MinCount != nil && s.MaxCount != nil && *s.MinCount > *s.MaxCount {
		d.RejectField("minCount", "got %d, want at most maxCount, %d", *s.MinCount, *s.MaxCount)
	}
}

// A biomeSpawn is a Spawn among a biome's spawners, where a faulty one cost only itself.
type biomeSpawn struct{ dated.Record[Spawn] }

func (s *biomeSpawn) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	if !d.Valid(func() { s.Record.Decode(d, n, f) }) {
		dated.Forgive(d, n, "the game logs an error and goes on without this spawn")
	}
}

// A SpawnCost spaces the mobs of one type out.
type SpawnCost struct {
	EnergyBudget float64 `doc:"The most crowding in which one spawns."`
	Charge       float64 `doc:"What each adds to the crowding around it."`
}

type mobSpawns struct {
	SpawnsByCategory Table[Category, []dated.Record[Spawn]] `doc:"The mobs of each category."`
	SpawnCosts       Table[EntityType, SpawnCost]           `doc:"The mobs that keep apart."`
}
