package climate

import (
	"sync"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/once"
	"hzsh/worldgen/resource"
)

// An Edition is a version of what the game's code knows of biomes: the overworld's
// list, and the shape of the tree that breaks ties in any list.
type Edition uint8

// The editions, newest first, each named for its first release.
const (
	Edition26_3   Edition = iota // has dappled_forest, and a wider tree
	Edition26_2                  // has sulfur_caves
	Edition1_21_5                // has more pale_garden
	Edition1_21_4                // has pale_garden
	Edition1_20
)

// fanOut returns the most children that a node of the game's search tree has.
func (e Edition) fanOut() int {
	if e == Edition26_3 {
		return 19
	}
	return 6
}

// Presets is the family of the files that name one of the game's own lists.
var Presets = codec.NewFamily[*Preset](codec.Family{
	Name:     "biome list",
	Module:   "biome_sources",
	Doc:      "A biome list names one of the game's two tables of climates. Only the lists have ids, so get returns a list. In a script, a list or its id stands for the multi_noise source with that preset.",
	Registry: "worldgen/multi_noise_biome_source_parameter_list",
	Types:    []*codec.Type{codec.Declare[Preset]("biome_list", "One of the game's own lists of biomes and their climates.")},
})

// A Preset names a list that the game keeps in code.
type Preset struct {
	codec.Def
	Preset string `doc:"Either minecraft:overworld or minecraft:nether."`
}

// A lister is given the entries of one of the game's lists, in order.
type lister struct {
	edition Edition
	add     func(biome string, b box)
}

var presets = map[string]func(lister){"minecraft:overworld": addOverworld, "minecraft:nether": addNether}

// Prepare implements codec.Preparer.
func (p *Preset) Prepare(d *codec.Decoder) {
	if presets[resource.Qualify(p.Preset)] == nil {
		d.RejectField("preset", "got %q, want minecraft:overworld or minecraft:nether", p.Preset)
	}
}

// biomes keeps no boxes: every world asks for the ids, and only a generated one searches the list.
func (p *Preset) biomes(e Edition) (ids []string) {
	seen := map[string]bool{}
	presets[resource.Qualify(p.Preset)](lister{e, func(biome string, _ box) {
		if !seen[biome] {
			seen[biome] = true
			ids = append(ids, biome)
		}
	}})
	return ids
}

type presetKey struct {
	id      string
	edition Edition
}

var presetLists once.Map[presetKey, *list]

func (p *Preset) list(e Edition) *list {
	key := presetKey{resource.Qualify(p.Preset), e}
	return presetLists.Get(key, func() *list {
		l := newList(e)
		presets[key.id](lister{e, l.add})
		return l
	})
}

// A list is the entries of a multi_noise source, in order.
type list struct {
	edition Edition
	biomes  []string // of each entry
	boxes   []box
	search  func() *search // made once, when the list is complete
}

func newList(e Edition) *list {
	l := &list{edition: e}
	l.search = sync.OnceValue(func() *search { return newSearch(l) })
	return l
}

func (l *list) add(biome string, b box) {
	l.biomes = append(l.biomes, biome)
	l.boxes = append(l.boxes, b)
}

func addNether(l lister) {
	for _, row := range []struct {
		biome                         string
		temperature, humidity, offset int64
	}{
		{"nether_wastes", 0, 0, 0},
		{"soul_sand_valley", 0, -5000, 0},
		{"crimson_forest", 4000, 0, 0},
		{"warped_forest", 0, 5000, 3750},
		{"basalt_deltas", -5000, 0, 1750},
	} {
		l.add(resource.Qualify(row.biome), box{
			temperature: {row.temperature, row.temperature},
			humidity:    {row.humidity, row.humidity},
			offset:      {row.offset, row.offset},
		})
	}
}
