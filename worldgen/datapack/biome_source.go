package datapack

import (
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

const plains = "minecraft:plains"

type biomeSource interface {
	codec.Definition
	// biomes may repeat; the first mention of each counts.
	biomes() []string
}

type fixedSource struct {
	codec.Def
	Biome biomeID
}

func (s *fixedSource) biomes() []string { return s.Biome.IDs }

type checkerboardSource struct {
	codec.Def
	Biomes biomeSet
}

func (s *checkerboardSource) biomes() []string { return s.Biomes.IDs }

type multiNoiseSource struct {
	codec.Def
	Preset *biomePreset `default:"null"`
	Biomes *climateList `default:"null"`
}

func (s *multiNoiseSource) Prepare(d *codec.Decoder) {
	if s.Preset == nil && s.Biomes == nil {
		d.Reject(nil, `got neither "biomes" nor "preset", want one of them`)
	}
}

func (s *multiNoiseSource) biomes() []string {
	if s.Biomes != nil {
		return s.Biomes.IDs
	}
	return s.Preset.ids
}

type biomePreset struct {
	codec.Def
	Preset string
	ids    []string
}

func (p *biomePreset) Prepare(d *codec.Decoder) {
	switch resource.Qualify(p.Preset) {
	case "minecraft:overworld":
		p.ids = presetBiomes(Overworld)
	case "minecraft:nether":
		p.ids = presetBiomes(Nether)
	default:
		d.RejectField("preset", "got %q, want minecraft:overworld or minecraft:nether", p.Preset)
	}
}

type endSource struct{ codec.Def }

func (*endSource) biomes() []string { return presetBiomes(End) }

// biomeSet is a holder set of biomes that exist. It decodes none of them.
type biomeSet struct{ codec.IDSet }

func (s *biomeSet) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	s.IDSet = d.IDSet(Biomes, n, f, func(id string, n *jsontree.Node) { s.check(d, id, n) })
}

func (*biomeSet) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: "biome id, or several", Registry: Biomes}
}

func (*biomeSet) check(d *codec.Decoder, id string, n *jsontree.Node) {
	if err := d.Resolver().Exists(Biomes, id); err != nil {
		d.Fail(n, err)
	}
}

func (s *biomeSet) add(d *codec.Decoder, n *jsontree.Node) {
	if id, ok := d.ID(n); ok && !slices.Contains(s.IDs, id) {
		s.check(d, id, n)
		s.IDs = append(s.IDs, id)
	}
}

// biomeID is a set of exactly one biome.
type biomeID struct{ biomeSet }

func (b *biomeID) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) { b.add(d, n) }

// climateList is the biomes of a list of {biome, parameters}, which in real
// packs runs past the usual limit on lists.
type climateList struct{ biomeSet }

func (l *climateList) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	if len(n.Items) == 0 {
		d.Want(n, "a list of at least one biome with its parameters")
	}
	for _, item := range n.Items {
		if id := item.Get("biome"); id != nil {
			l.add(d, id)
		} else {
			d.Want(item, `an object with "biome" and "parameters"`)
		}
	}
}

// distinct drops repeats, and keeps the order.
func distinct(ids []string) []string {
	seen := make(map[string]bool, len(ids))
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		repeat := seen[id]
		seen[id] = true
		return repeat
	})
}
