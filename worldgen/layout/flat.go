package layout

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/generator"
)

// Sets is a holder set of structure sets, as in a superflat generator's structure_overrides.
type Sets = dated.Set[inSets]

// A FlatPreset is a member of worldgen/flat_level_generator_preset.
type FlatPreset struct {
	Display  dated.Name     `doc:"The item that stands for it in the list."`
	Settings generator.Flat `doc:"The layers and the biome."`
}

// Prepare implements codec.Preparer.
func (p *FlatPreset) Prepare(d *codec.Decoder) {
	if p.Display.ID == "minecraft:air" && !dated.Before(d, dated.V1_21_2) {
		d.RejectField("display", "got minecraft:air, want another item from 1.21.2")
	}
}
